"""What a request or a socket passes on its way to a view."""
