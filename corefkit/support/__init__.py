"""The ground floor: errors, files, progress, checks of settings, holding data out, and the cache's store."""
