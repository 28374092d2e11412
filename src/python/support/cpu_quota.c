#include "cpu_quota.h"

#ifdef __linux__

#include <fcntl.h>
#include <unistd.h>

#include "core/base/compiler.h"
#include "core/base/text.h"

enum {
    PATH_SIZE = 4096,
    NUMBERS_SIZE = 64,
};

/* Reads the start of a file and ends it with a NUL. A file that cannot be read is empty. */
static gn_text read_file(const char *folder, const char *name, char *buffer, size_t capacity)
{
    char path[PATH_SIZE];
    bool fits = snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_SIZE;
    int file = fits ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    ssize_t size = 0;
    if (file >= 0) {
        size = read(file, buffer, capacity - 1);
        size = GN_MAX(size, 0);
        close(file);
    }
    buffer[size] = '\0';
    return gn_text_of(buffer, (size_t)size);
}

static int whole_processors(int quota, int period)
{
    return quota > 0 && period > 0 ? (quota + period - 1) / period : INT_MAX;
}

/* The file holds "150000 100000" for one and a half processors, or "max 100000" for no limit. */
static int quota_v2(const char *folder)
{
    char buffer[NUMBERS_SIZE];
    gn_text text = read_file(folder, "cpu.max", buffer, sizeof buffer);
    int quota = gn_take_digits(&text);
    return gn_take(&text, ' ') ? whole_processors(quota, gn_take_digits(&text)) : INT_MAX;
}

/* The two numbers have a file each, and a quota of -1 means no limit. */
static int quota_v1(const char *folder)
{
    char buffer[NUMBERS_SIZE];
    gn_text text = read_file(folder, "cpu.cfs_quota_us", buffer, sizeof buffer);
    int quota = gn_take_digits(&text);
    if (quota <= 0) {
        return INT_MAX;
    }
    text = read_file(folder, "cpu.cfs_period_us", buffer, sizeof buffer);
    return whole_processors(quota, gn_take_digits(&text));
}

typedef struct {
    const char *mount;
    int (*read_quota)(const char *folder);
} Hierarchy;

static const Hierarchy version_1 = {"/sys/fs/cgroup/cpu", quota_v1};
static const Hierarchy version_2 = {"/sys/fs/cgroup", quota_v2};

/* A container may be told that its group is /docker/ID/job while only /docker/ID is mounted. So
 * names are dropped from the front of the path until the rest is a folder under the mount. */
static int least_quota(const char *root, Hierarchy hierarchy, const char *group)
{
    char folder[PATH_SIZE];
    for (;;) {
        int size = snprintf(folder, sizeof folder, "%s%s%s", root, hierarchy.mount, group);
        if (size < PATH_SIZE && access(folder, F_OK) == 0) {
            break;
        }
        if (!*group) {
            return INT_MAX;
        }
        group += 1 + strcspn(group + 1, "/");
    }
    char *below_mount = folder + strlen(folder) - strlen(group);
    for (int least = INT_MAX;;) {
        int quota = hierarchy.read_quota(folder);
        least = GN_MIN(least, quota);
        char *slash = strrchr(below_mount, '/');
        if (!slash) {
            return least;
        }
        *slash = '\0';
    }
}

static bool lists_cpu(char *controllers)
{
    char *rest;
    for (char *name = strtok_r(controllers, ",", &rest); name; name = strtok_r(NULL, ",", &rest)) {
        if (strcmp(name, "cpu") == 0) {
            return true;
        }
    }
    return false;
}

/* A line of /proc/self/cgroup is "3:cpu,cpuacct:/path" in version 1, and "0::/path" in 2. */
static int quota_of_line(const char *root, char *line)
{
    char *controllers = strchr(line, ':');
    char *group = controllers ? strchr(++controllers, ':') : NULL;
    if (!group) {
        return INT_MAX;
    }
    *group++ = '\0';
    const char *path = strcmp(group, "/") == 0 ? "" : group;
    if (!*controllers) {
        return least_quota(root, version_2, path);
    }
    return lists_cpu(controllers) ? least_quota(root, version_1, path) : INT_MAX;
}

int cpu_quota(const char *root)
{
    char lines[2 * PATH_SIZE];
    if (gn_size(read_file(root, "proc/self/cgroup", lines, sizeof lines)) == 0) {
        return least_quota(root, version_2, "");
    }
    int least = INT_MAX;
    char *rest;
    for (char *line = strtok_r(lines, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        int quota = quota_of_line(root, line);
        least = GN_MIN(least, quota);
    }
    return least;
}

#else

int cpu_quota(const char *Py_UNUSED(root))
{
    return INT_MAX;
}

#endif
