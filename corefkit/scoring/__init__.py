"""From a key and a response to what the metrics count: which documents, words and mentions belong together."""
