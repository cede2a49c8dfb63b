"""The outside world, landed in `raw`. Nothing here makes a judgement."""
