"""Each theorem's checks, under the name of its page, and the algorithms that only they run."""
