"""Players who report their own games: joining, the Me page, reports and disputes."""
