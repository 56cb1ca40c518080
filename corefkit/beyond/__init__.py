"""What the paper lacks: a ranker, a reranker, a mention finder for plain text, and a pretrained encoder."""
