/* Asks the processor what it has, and which of its registers the operating system preserves. */
#include "x86_features.h"

#include "core/base/compiler.h"

#ifdef GN_X86_64

#ifndef _MSC_VER
#include <cpuid.h>
#endif

typedef struct {
    uint32_t eax, ebx, ecx, edx;
} registers;

static registers ask_cpuid(int leaf)
{
#ifdef _MSC_VER
    int out[4];
    __cpuidex(out, leaf, 0);
    return (registers){(uint32_t)out[0], (uint32_t)out[1], (uint32_t)out[2], (uint32_t)out[3]};
#else
    registers out;
    __cpuid_count(leaf, 0, out.eax, out.ebx, out.ecx, out.edx);
    return out;
#endif
}

/* Returns a bit for each group of registers that the system saves when it switches threads. The
 * instruction faults unless CPUID reports OSXSAVE. */
static uint32_t saved_registers(void)
{
#ifdef _MSC_VER
    return (uint32_t)_xgetbv(0);
#else
    uint32_t low;
    __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx"); // NOLINT(portability-no-assembler)
    return low;
#endif
}

static bool has_all(uint32_t bits, uint32_t wanted)
{
    return (bits & wanted) == wanted;
}

typedef enum {
    NOT_ASKED,
    BASELINE,
    WITH_AVX2,
    WITH_AVX512,
} level;

static level ask_level(void)
{
    const uint32_t popcnt_osxsave_avx = 1U << 23 | 1U << 27 | 1U << 28; /* ECX of leaf 1 */
    const uint32_t bmi_avx2_bmi2 = 1U << 3 | 1U << 5 | 1U << 8;         /* EBX of leaf 7 */
    const uint32_t avx512_f_dq_bw = 1U << 16 | 1U << 17 | 1U << 30;     /* EBX of leaf 7 */
    const uint32_t vbmi_vbmi2_vpopcntdq = 1U << 1 | 1U << 6 | 1U << 14; /* ECX of leaf 7 */
    const uint32_t xmm_ymm = 0x06;
    const uint32_t masks_zmm = 0xE0;
    if (ask_cpuid(0).eax < 7 || !has_all(ask_cpuid(1).ecx, popcnt_osxsave_avx)) {
        return BASELINE;
    }
    uint32_t saved = saved_registers();
    registers features = ask_cpuid(7);
    if (!has_all(saved, xmm_ymm) || !has_all(features.ebx, bmi_avx2_bmi2)) {
        return BASELINE;
    }
    bool has_avx512 = has_all(saved, masks_zmm) && has_all(features.ebx, avx512_f_dq_bw) &&
                      has_all(features.ecx, vbmi_vbmi2_vpopcntdq);
    return has_avx512 ? WITH_AVX512 : WITH_AVX2;
}

/* In a virtual machine CPUID takes microseconds, so the answer is kept. Threads that ask at the
 * same time all store the same answer. */
static level known_level(void)
{
    static volatile long kept = NOT_ASKED;
    long found = gn_load_acquire(&kept);
    if (found == NOT_ASKED) {
        found = ask_level();
        gn_store_release(&kept, found);
    }
    return (level)found;
}

bool gn_supports_avx2(void)
{
    return known_level() >= WITH_AVX2;
}

bool gn_supports_avx512(void)
{
    return known_level() >= WITH_AVX512;
}

#endif
