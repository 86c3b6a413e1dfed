"""What an author runs: it changes the stored notebooks."""
