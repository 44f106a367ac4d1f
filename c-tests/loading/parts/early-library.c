// A library whose constructor calls into the program, before the program's own have run.

void called_early(void);

__attribute__((constructor)) static void construct(void) {
    called_early();
}
