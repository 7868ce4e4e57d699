"""Transactions, locks, bulk writes and files. Nothing here knows the models."""
