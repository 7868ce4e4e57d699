"""An event's public pages and its admin pages, pairing its rounds, and TRF."""
