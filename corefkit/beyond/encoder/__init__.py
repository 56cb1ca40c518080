"""The system `encoder`. All but `resolver` and `finder` import PyTorch, and nothing outside this folder does."""
