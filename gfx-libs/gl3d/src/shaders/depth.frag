// A shadow needs only the depth.

void main() {}
