// Checks on what the runtime says when it is misused.

#ifndef OUTCOME_H
#define OUTCOME_H

#include "check.h"

enum { OUTCOME_TEXT_SIZE = 4096 };

// Runs the function and returns what it wrote to standard error. The next call reuses the buffer.
static inline const char *stderr_of(void (*body)(void)) {
    static char text[OUTCOME_TEXT_SIZE];
    FILE *file = tmpfile();
    int saved = dup(STDERR_FILENO);
    CHECK(file && saved >= 0);
    dup2(fileno(file), STDERR_FILENO);
    body();
    dup2(saved, STDERR_FILENO);
    close(saved);
    rewind(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

// A pattern for exactly one line from the runtime, which contains the given words.
#define ONE_LINE(words) "^objc\\[[0-9]+\\]: [^\n]*" words "[^\n]*\n$"

// Runs the function in a child, which must either finish or abort with the runtime's fatal line.
// If it does anything else, says so under that name and returns 0.
static inline int finishes_or_refuses(const char *name, void (*body)(void)) {
    struct child child = child_start();
    if (child.pid == 0) {
        body();
        _exit(0);
    }

    char text[OUTCOME_TEXT_SIZE];
    FILE *stream = fdopen(child.stderr_reader, "r");
    CHECK(stream);
    text[fread(text, 1, sizeof text - 1, stream)] = '\0';
    fclose(stream);

    int status;
    CHECK(waitpid(child.pid, &status, 0) == child.pid);
    int aborted = WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT;
    if (status == 0 || (aborted && strncmp(text, "objc[", strlen("objc[")) == 0)) {
        return 1;
    }
    fprintf(stderr, "%s: wait status %#x and \"%s\"\n", name, status, text);
    return 0;
}

#define CHECK_FINISHES_OR_REFUSES(body) CHECK(finishes_or_refuses(#body, body))

#endif
