"""What notebook 10 calls: the ladder of systems, and the costly studies with their stored results."""
