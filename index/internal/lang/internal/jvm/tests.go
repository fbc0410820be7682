package jvm

// TestAnnotations make a method a test, in JUnit and TestNG.
var TestAnnotations = []string{"Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate"}
