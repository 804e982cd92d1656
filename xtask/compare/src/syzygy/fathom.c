/* Answers for positions from a folder of Syzygy files, through the system's Fathom library.
 *
 *     fathom FOLDER [THREADS] < questions > answers
 *
 * Both are lists of the records below. After the answers come the nanoseconds that the probes took.
 * With THREADS they are asked twice, and the second time, on so many threads, counts.
 */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <tbprobe.h>
#include <time.h>

typedef struct { uint64_t white, black, kings, queens, rooks, bishops, knights, pawns, passant, is_white, with_distance; } Question;
typedef struct { int16_t result, distance; } Answer;

enum { FAILED = INT16_MAX, MOST_QUESTIONS = 1 << 20, MOST_THREADS = 1024 };

static Question questions[MOST_QUESTIONS];
static Answer answers[MOST_QUESTIONS];
static size_t count, threads;

static Answer probe(const Question *q) {
    unsigned result = tb_probe_wdl(q->white, q->black, q->kings, q->queens, q->rooks, q->bishops,
                                   q->knights, q->pawns, 0, 0, q->passant, q->is_white);
    Answer answer = {result == TB_RESULT_FAILED ? FAILED : (int)result - TB_DRAW, 0};
    if (q->with_distance) {
        unsigned root = tb_probe_root(q->white, q->black, q->kings, q->queens, q->rooks, q->bishops,
                                      q->knights, q->pawns, 0, 0, q->passant, q->is_white, NULL);
        answer.distance = root == TB_RESULT_FAILED ? FAILED : TB_GET_DTZ(root);
    }
    return answer;
}

static uint64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000ULL + time.tv_nsec;
}

static void *answer_share(void *number) {
    size_t share = (size_t)number, end = count * (share + 1) / threads;
    for (size_t i = count * share / threads; i < end; i++) answers[i] = probe(&questions[i]);
    return NULL;
}

static uint64_t answer_all(void) {
    pthread_t workers[MOST_THREADS];
    uint64_t start = now();
    for (size_t i = 0; i < threads; i++)
        if (pthread_create(&workers[i], NULL, answer_share, (void *)i)) exit(1);
    for (size_t i = 0; i < threads; i++) pthread_join(workers[i], NULL);
    return now() - start;
}

int main(int argc, char **argv) {
    threads = argc > 2 ? atoi(argv[2]) : 1;
    if (argc < 2 || threads < 1 || threads > MOST_THREADS || !tb_init(argv[1])) return 1;
    count = fread(questions, sizeof(Question), MOST_QUESTIONS, stdin);
    /* On one thread, since Debian's build crashes if two open a file at once. */
    for (size_t i = 0; argc > 2 && i < count; i++) probe(&questions[i]);
    uint64_t nanoseconds = answer_all();
    fwrite(answers, sizeof(Answer), count, stdout);
    fwrite(&nanoseconds, sizeof nanoseconds, 1, stdout);
    return fflush(stdout) != 0;
}
