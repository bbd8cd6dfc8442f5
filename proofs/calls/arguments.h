/* What the calls share: their arguments, right and wrong.
 *
 * A call is proved for several trials, each from the same start. In those that may succeed, every
 * byte of every input is unknown. The others have one argument of a wrong length. That argument has
 * no bytes at all, so the call must refuse it without touching it, whatever its true size is. */

/* These are odd, so that rounding a length up passes the end of its object. */
enum { LONGEST_MESSAGE = (1 << 27) + 1, LONGEST_CONTEXT = 255 };

/* Trial n, from 0 on, has a message of n bytes and a context of n or the most, each in an object of
 * just that size. It runs only the function that checks the arguments and computes mu, because no
 * later step is given either. ANY_LENGTHS has all lengths at once, in the largest objects. */
enum {
    SHORT_WORKSPACE = -9,
    SHORT_KEY,
    LONG_KEY,
    SHORT_TABLE,
    LONG_TABLE,
    SHORT_SIGNATURE,
    LONG_SIGNATURE,
    LONG_CONTEXT,
    ANY_LENGTHS
};

/* Every call has each length modulo a word. Some go on past two blocks of the hash. */
enum { FEW_LENGTHS = 3, EVERY_LENGTH = 2 * SHAKE256 + 8 };

/* Eva follows each trial apart from here on. */
static int any_trial(int last)
{
    int trial = Frama_C_int_interval(SHORT_WORKSPACE, last);
    /*@ split trial; */
    return trial;
}

/* Returns the length that is claimed for an argument of `size` bytes. */
static size_t length_in(int trial, size_t size, int if_short, int if_long)
{
    return trial == if_short  ? ANY_UP_TO(size - 1)
           : trial == if_long ? size + 1 + ANY_UP_TO(LONGEST_MESSAGE)
                              : size;
}

static span any_input(int trial, size_t size, int if_short, int if_long)
{
    return span_of(any_bytes(trial == if_short || trial == if_long ? 0 : size),
                   length_in(trial, size, if_short, if_long));
}

static span any_text(int trial, size_t longest)
{
    if (trial < 0)
        return span_of(any_bytes(longest), ANY_UP_TO(longest));
    size_t length = smaller((unsigned)trial, longest);
    return span_of(any_bytes(length), length);
}

static span any_message(int trial)
{
    return any_text(trial, LONGEST_MESSAGE);
}

static span any_context(int trial, dilithium_algorithm algorithm)
{
    size_t longest = is_ml_dsa(algorithm) ? LONGEST_CONTEXT : 0;
    return trial == LONG_CONTEXT ? span_of(any_bytes(0), longest + 1 + ANY_UP_TO(LONGEST_MESSAGE))
                                 : any_text(trial, longest);
}

/* A short one is shorter than the shortest table, and a long one longer than the longest. */
static span any_table(int trial, dilithium_algorithm algorithm, size_t size)
{
    if (trial == SHORT_TABLE)
        return any_input(trial, DILITHIUM_TABLE_BYTES(1), SHORT_TABLE, LONG_TABLE);
    if (trial == LONG_TABLE)
        return any_input(trial, DILITHIUM_PUBLIC_TABLE_BYTES(algorithm), SHORT_TABLE, LONG_TABLE);
    return span_of(size > 0 ? any_bytes(size) : NULL, size);
}

/* It is not initialised. A short one is shorter than `least`, and has no bytes. */
static output new_workspace(int trial, size_t size, size_t least)
{
    const output workspace = {new_buffer(trial == SHORT_WORKSPACE ? 0 : size),
                              trial == SHORT_WORKSPACE ? ANY_UP_TO(least - 1) : size};
    return workspace;
}

#define NEW_WORKSPACE(SIZE, more) \
    new_workspace(trial, SIZE(algorithm, setting) + (more), SIZE(algorithm, DILITHIUM_TINY))

/* A refused output is wiped, so a short one is an object of the size that is claimed. */
static output new_output(size_t size, unsigned skew)
{
    const output out = {skewed_buffer(size, skew), size};
    return out;
}

/* A copy of a struct that describes an argument, in a buffer. */
#define IN_A_BUFFER(value) memcpy(new_buffer(sizeof value), &value, sizeof value)

static const dilithium_secret_key *any_secret_key(int trial, dilithium_algorithm algorithm,
                                                  size_t table_bytes)
{
    span key = any_input(trial, DILITHIUM_SECRET_KEY_BYTES(algorithm), SHORT_KEY, LONG_KEY);
    span table = any_table(trial, algorithm, table_bytes);
    const dilithium_secret_key result = {algorithm, key.bytes, key.length, table.bytes,
                                         table.length};
    return IN_A_BUFFER(result);
}

static const dilithium_public_key *any_public_key(int trial, dilithium_algorithm algorithm,
                                                  size_t table_bytes)
{
    span key = any_input(trial, DILITHIUM_PUBLIC_KEY_BYTES(algorithm), SHORT_KEY, LONG_KEY);
    span table = any_table(trial, algorithm, table_bytes);
    const dilithium_public_key result = {algorithm, key.bytes, key.length, table.bytes,
                                         table.length};
    return IN_A_BUFFER(result);
}

/* A sink may fail at any call. What it is given must be initialised. */
static int write_or_fail(void *user, const uint8_t *bytes, size_t length)
{
    /*@ assert READABLE(bytes, length); */
    return (int)ANY_UP_TO(1);
}

static const dilithium_sink *any_sink(void)
{
    const dilithium_sink sink = {write_or_fail, NULL};
    return IN_A_BUFFER(sink);
}

/* A wrong length must be refused. A proof counts only if both outcomes are found possible, so it
 * cannot pass because a mistake in a contract has cut off the paths that matter. */
static void note_outcome(int trial, dilithium_status status)
{
    /*@ assert refused: trial >= ANY_LENGTHS || status != DILITHIUM_OK; */
    if (trial == ANY_LENGTHS && status == DILITHIUM_OK)
        Frama_C_show_each_success();
    if (status != DILITHIUM_OK)
        Frama_C_show_each_failure();
}
