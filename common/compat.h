/* The two macros that PQClean's schemes expect of their host project, for --scheme-dir. Our own
 * code uses neither. Every compiler that builds the firmware has variable-length arrays and GNU C's
 * asm. */
#ifndef COMPAT_H
#define COMPAT_H

#define PQCLEAN_VLA(type, name, count) type name[count]

/* Hides a value from the optimiser, so that it cannot turn a mask back into a branch. */
#define PQCLEAN_PREVENT_BRANCH_HACK(value) __asm__("" : "+r"(value));

#endif
