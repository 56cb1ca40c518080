"""What the paper lacks: a ranker, a reranker and a mention finder."""
