"""What the public site and the admin share about HTTP."""
