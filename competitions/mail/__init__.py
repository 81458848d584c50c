"""Plain-text mail, sent in the background, with a record of how each one fared."""
