"""Times the product against its targets. Each ratio comes from one run on one machine."""
