"""What only Vampire tactics asks of the GM's desk: pricing a build, and going on to the next board."""
