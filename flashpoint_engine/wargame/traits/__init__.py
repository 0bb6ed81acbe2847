"""Traits: a designer's special rules, held as data."""
