#include "threads.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>
#else
#include <pthread.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>
#endif

#ifdef __linux__
#include <sched.h>
#endif

#include "allocator.h"

#include "core/base/compiler.h"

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

static bool start_thread(Thread *thread)
{
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, thread_main, thread, 0, NULL);
    return thread->handle != NULL;
}

static void join_thread(const Thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

static int64_t now(void)
{
    return (int64_t)GetTickCount64() * 1000000;
}

static void sleep_for(int nanoseconds)
{
    Sleep((DWORD)(nanoseconds / 1000000)); /* for 0, it lets another thread run */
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
static bool start_thread(Thread *thread)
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

static void join_thread(const Thread *thread)
{
    pthread_join(thread->handle, NULL);
}

static int64_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

static void sleep_for(int nanoseconds)
{
    nanosleep(&(struct timespec){.tv_nsec = nanoseconds}, NULL);
}

int count_processors(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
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
        if (!start_thread(&threads[started])) {
            break;
        }
    }
    work(context, 0);
    for (int i = 1; i < started; i++) {
        join_thread(&threads[i]);
    }
    return started;
}

const gn_platform platform = {.resize = resize_buffer,
                              .release = PyMem_RawFree,
                              .in_parallel = in_parallel,
                              .now = now,
                              .sleep = sleep_for};
