// The floor under any send: load the isa and jump. A shared library, as the runtime is.
typedef long (*Implementation)(void *receiver, void *selector);

long bare_send(void *receiver, void *selector) {
    Implementation *isa = *(Implementation **)receiver;
    return (*isa)(receiver, selector);
}
