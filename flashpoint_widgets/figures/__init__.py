"""Tables, worked examples and cards: each is a function from an edition to HTML."""
