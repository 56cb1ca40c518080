"""The system `encoder`. All but `resolver` import PyTorch, and nothing outside this folder does."""
