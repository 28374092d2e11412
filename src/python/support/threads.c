#include "threads.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>
#else
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>
#endif

#ifdef __linux__
#include <sched.h>
#endif

#include "core/base/compiler.h"
#include "core/base/text.h"

typedef struct {
    void (*work)(void *context, int number);
    void *context;
    int number;
#ifdef _WIN32
    HANDLE handle;
#else
    pthread_t handle;
#endif
} Thread;

#ifdef _WIN32

static unsigned __stdcall thread_main(void *thread)
{
    Thread *self = thread;
    self->work(self->context, self->number);
    return 0;
}

static bool start(Thread *thread)
{
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, thread_main, thread, 0, NULL);
    return thread->handle != NULL;
}

static void join(const Thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

static int64_t now(void)
{
    return (int64_t)GetTickCount64() * 1000000;
}

int count_processors(void)
{
    DWORD_PTR process;
    DWORD_PTR system;
    bool has_mask = GetProcessAffinityMask(GetCurrentProcess(), &process, &system) && process;
    return has_mask ? gn_count_bits(process) : GN_THREADS_MAX; /* no mask: several groups of 64 */
}

#else

static void *thread_main(void *thread)
{
    Thread *self = thread;
    self->work(self->context, self->number);
    return NULL;
}

/* A thread inherits its blocked signals. Those from outside are for Python's threads. */
static bool start(Thread *thread)
{
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGSEGV);
    sigdelset(&blocked, SIGBUS);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    bool started = pthread_create(&thread->handle, NULL, thread_main, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

static void join(const Thread *thread)
{
    pthread_join(thread->handle, NULL);
}

static int64_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

#ifdef __linux__
/* A container's share, as in "150000 100000" for one and a half processors, or "max 100000". */
static int container_quota(void)
{
    char line[64];
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re");
    gn_text text = gn_text_of(line, file ? fread(line, 1, sizeof line, file) : 0);
    if (file) {
        (void)fclose(file);
    }
    int quota = gn_take_digits(&text);
    int period = gn_take(&text, ' ') ? gn_take_digits(&text) : -1;
    return quota > 0 && period > 0 ? (quota + period - 1) / period : INT_MAX;
}
#endif

int count_processors(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        int quota = container_quota();
        int count = CPU_COUNT(&allowed);
        return GN_MIN(count, quota);
    }
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return (int)GN_MAX(online, 1);
}

#endif

static int in_parallel(void (*work)(void *, int), void *context, int count)
{
    Thread threads[GN_THREADS_MAX];
    int started = 1;
    for (; started < count; started++) {
        threads[started] = (Thread){.work = work, .context = context, .number = started};
        if (!start(&threads[started])) {
            break;
        }
    }
    work(context, 0);
    for (int i = 1; i < started; i++) {
        join(&threads[i]);
    }
    return started;
}

/* Python's raw allocator, which tracemalloc sees. As NumPy does, this asks for huge pages under a
 * large new block: faulting in small ones takes longer than most jobs do. */
static void *reallocate(void *memory, size_t size)
{
    char *block = PyMem_RawRealloc(memory, size);
#ifdef MADV_HUGEPAGE
    if (block && !memory && size >= (size_t)4 << 20) {
        size_t before = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
        (void)madvise(block - before, before + size, MADV_HUGEPAGE);
    }
#endif
    return block;
}

const gn_platform platform = {reallocate, PyMem_RawFree, in_parallel, now};
