// Stands before a real libLLVM, and answers one question as another version might.
#ifdef MASK
int LLVMGetMaskValue(void *shuffle, unsigned index) { return 0; }
#endif
#ifdef PREDICATE
unsigned LLVMGetFCmpPredicate(void *comparison) { return 1; }
#endif
