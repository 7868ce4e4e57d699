"""Running a club's site: the server, migrating, backups, the first admin and the demo."""
