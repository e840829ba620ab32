"""A board and its sheets: as text for a block of code, and as a picture."""
