/* The secure element's main loop. */
#ifndef LINK_H
#define LINK_H

/* Answers requests for ever, and executes each at most once. */
__attribute__((noreturn)) void link_serve(void);

#endif
