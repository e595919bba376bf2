#include "libraries.h"

int main() { return Consume(Produce(100), 100) == 4950 ? 0 : 1; }
