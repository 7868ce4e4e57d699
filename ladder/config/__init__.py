"""Reading the environment, and what each host provides."""
