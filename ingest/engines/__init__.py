"""Calls to model providers: three wire formats behind one client."""
