"""Who changed which result or player, when, and from what. No rating reads it."""
