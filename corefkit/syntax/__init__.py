"""Where trees come from, and which word heads each phrase."""
