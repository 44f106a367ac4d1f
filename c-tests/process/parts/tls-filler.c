static __thread char bytes[64] __attribute__((tls_model("initial-exec")));

char *address(void) {
    return bytes;
}
