"""How a player's phone gets signed in, with no account, email or password."""
