/* What a build fixes, and what it leaves to run time. The manual lists the options for users.
 * Whatever is fixed is a constant in every function, so the code for the rest folds away. */
#ifndef DILITHIUM_BASE_OPTIONS_H
#define DILITHIUM_BASE_OPTIONS_H

/* This is the only way in which a lower layer sees the public header. That header includes nothing
 * of ours, and gives the names of the algorithms, the settings and the errors. */
#include "../include/dilithium.h"
#include "compiler.h"

#ifdef DILITHIUM_ONLY_SETTING
#if DILITHIUM_ONLY_SETTING < DILITHIUM_TINY || DILITHIUM_ONLY_SETTING > DILITHIUM_FAST
#error "DILITHIUM_ONLY_SETTING is DILITHIUM_TINY, DILITHIUM_LOWMEM or DILITHIUM_FAST"
#endif
#define SMALLEST_SETTING DILITHIUM_ONLY_SETTING
#define LARGEST_SETTING DILITHIUM_ONLY_SETTING
#else
#define SMALLEST_SETTING DILITHIUM_TINY
#define LARGEST_SETTING DILITHIUM_FAST
#endif

#ifdef DILITHIUM_PRIVATE_SIGNATURE_BUFFER
#define SIGNATURE_BUFFER_IS_PRIVATE true
#else
#define SIGNATURE_BUFFER_IS_PRIVATE false
#endif

#ifdef DILITHIUM_NO_TABLES
#define HAS_TABLE false
#else
#define HAS_TABLE true
#endif

/* pqm4's API forbids overlaps, and keeps the workspace on its own stack. */
#ifdef DILITHIUM_PQM4_API_ONLY_
#define CHECKS_POINTERS false
#else
#define CHECKS_POINTERS true
#endif

#endif
