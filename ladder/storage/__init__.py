"""Transactions, locks, bulk writes, files and expiring state. None of it knows our models."""
