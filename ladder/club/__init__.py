"""What the club has decided, as typed values. Nothing here knows HTTP."""
