"""Telling the GM what needs them, once, and in words that give nothing away."""
