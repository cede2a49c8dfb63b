"""What the tests, the validation and the benchmarks share: loopback stand-ins and scratch studies."""
