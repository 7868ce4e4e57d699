"""Django admin, as a club's organisers use it."""
