"""Signed Glicko-2 attestations on Nostr: publishing them, and checking anyone's."""
