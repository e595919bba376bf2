// Succeeds if it was compiled with --check and has an argument, or neither.
int main(int argc, char** /*argv*/) {
#ifdef SYCLEMU_CHECK
  return argc > 1 ? 0 : 1;
#else
  return argc > 1 ? 1 : 0;
#endif
}
