"""Tests of Vampire tactics."""
