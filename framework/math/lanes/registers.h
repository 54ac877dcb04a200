// Vector registers: xsimd, and the few operations that its version 8 lacks. No other folder names an instruction set.
//
// The file that includes this is compiled once per instruction set, and first defines RT_ISA as that set's name.
// Everything lives in the namespace of that name, so the copies never meet.
#pragma once

// GCC 12 warns of the deliberately undefined operands in its own AVX-512 intrinsics (GCC bug 105593).
#if defined(__AVX512F__) && defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>
#include <xsimd/xsimd.hpp>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

// Lanes are fast only while they stay in registers. So a kernel function is either dissolved into its callers, or is
// a real function into which everything that it calls is dissolved.
#ifdef _MSC_VER
#define RT_INLINE __forceinline
#define RT_OUT_OF_LINE __declspec(noinline) inline
#define RT_COLD __declspec(noinline) inline
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
// Instrumenting functions that large takes GCC many minutes.
#define RT_INLINE inline
#define RT_OUT_OF_LINE inline
#define RT_COLD inline
#else
#define RT_INLINE [[gnu::always_inline]] inline
#define RT_OUT_OF_LINE [[gnu::noinline, gnu::flatten]] inline
#define RT_COLD [[gnu::noinline, gnu::cold]] inline
#endif

namespace rt::RT_ISA {

/// One bit per lane, with lane 0 lowest.
using LaneMask = std::uint32_t;

template <class To, class From>
RT_INLINE To same_bits(const From& from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    std::memcpy(static_cast<void*>(&to), &from, sizeof(to));
    return to;
}

/// Starts to bring an object into the cache.
template <class T>
RT_INLINE void prefetch(const T& object) {
    constexpr std::size_t cache_line = 64;
    for (std::size_t offset = 0; offset < sizeof(T); offset += cache_line) {
#if XSIMD_WITH_SSE2
        _mm_prefetch(reinterpret_cast<const char*>(&object) + offset, _MM_HINT_T0);
#else
        __builtin_prefetch(reinterpret_cast<const char*>(&object) + offset);
#endif
    }
}

#if XSIMD_WITH_AVX512BW
using Architecture = xsimd::avx512bw;
using NodeArchitecture = xsimd::avx2;  ///< Its registers hold no more floats than a tree node has children.
#elif XSIMD_WITH_AVX2
using Architecture = xsimd::default_arch;
using NodeArchitecture = Architecture;
#elif XSIMD_WITH_SSE2
using Architecture = xsimd::sse2;
using NodeArchitecture = Architecture;
#elif XSIMD_WITH_NEON64
using Architecture = xsimd::neon64;
using NodeArchitecture = Architecture;
#else
#error "The renderer needs an x86 processor with SSE2, or a 64-bit ARM one."
#endif

#if XSIMD_WITH_AVX512BW || XSIMD_WITH_FMA3_AVX2 || XSIMD_WITH_NEON64
inline constexpr bool has_fused_multiply_add = true;
#else
inline constexpr bool has_fused_multiply_add = false;
#endif

template <class T>
using Register = xsimd::batch<T, Architecture>;

/// `round(x)`. With SSE2 alone, xsimd rounds by a cast to integers, which is undefined for NaN and for huge numbers.
/// Those are whole already, and are kept from it.
template <class Batch, class Round>
RT_INLINE Batch round_safely(const Batch& x, Round round) {
    if constexpr (std::is_same_v<Architecture, xsimd::sse2>) {
        const auto has_fraction_bits =
            xsimd::abs(x) < Batch(1 / std::numeric_limits<typename Batch::value_type>::epsilon());
        return xsimd::select(has_fraction_bits, round(xsimd::select(has_fraction_bits, x, Batch(0))), x);
    } else {
        return round(x);
    }
}

/// a b + c. It is rounded once if `has_fused_multiply_add`. For AVX-512, xsimd 8 would round twice, and take longer.
template <class T, class A>
RT_INLINE xsimd::batch<T, A> multiply_add(const xsimd::batch<T, A>& a, const xsimd::batch<T, A>& b,
                                          const xsimd::batch<T, A>& c) {
#if XSIMD_WITH_AVX512BW
    if constexpr (std::is_same_v<xsimd::batch<T, A>, Register<double>>) return _mm512_fmadd_pd(a, b, c);
    if constexpr (std::is_same_v<xsimd::batch<T, A>, Register<float>>) return _mm512_fmadd_ps(a, b, c);
#endif
    return xsimd::fma(a, b, c);
}

/// a b - c, rounded likewise.
template <class T, class A>
RT_INLINE xsimd::batch<T, A> multiply_subtract(const xsimd::batch<T, A>& a, const xsimd::batch<T, A>& b,
                                               const xsimd::batch<T, A>& c) {
#if XSIMD_WITH_AVX512BW
    if constexpr (std::is_same_v<xsimd::batch<T, A>, Register<double>>) return _mm512_fmsub_pd(a, b, c);
    if constexpr (std::is_same_v<xsimd::batch<T, A>, Register<float>>) return _mm512_fmsub_ps(a, b, c);
#endif
    return xsimd::fms(a, b, c);
}

/// WebAssembly runs the SSE2 code, through Emscripten's headers. For these, it has one instruction in place of many.
namespace quickest {
using xsimd::floor, xsimd::max, xsimd::min, xsimd::mul, xsimd::to_int;

#ifdef __wasm_simd128__
#define RT_BINARY(name, T, instruction)                                                         \
    RT_INLINE Register<T> name(const Register<T>& a, const Register<T>& b) {                    \
        return same_bits<Register<T>>(instruction(same_bits<v128_t>(b), same_bits<v128_t>(a))); \
    }
#define RT_UNARY(name, Result, T, instruction)                                 \
    RT_INLINE Register<Result> name(const Register<T>& a) {                    \
        return same_bits<Register<Result>>(instruction(same_bits<v128_t>(a))); \
    }
// With their operands swapped, pmin and pmax treat NaN as SSE2 does.
RT_BINARY(min, float, wasm_f32x4_pmin)
RT_BINARY(min, double, wasm_f64x2_pmin)
RT_BINARY(max, float, wasm_f32x4_pmax)
RT_BINARY(max, double, wasm_f64x2_pmax)
RT_BINARY(mul, std::int32_t, wasm_i32x4_mul)
RT_UNARY(floor, float, float, wasm_f32x4_floor)
RT_UNARY(floor, double, double, wasm_f64x2_floor)
RT_UNARY(to_int, std::int32_t, float, wasm_i32x4_trunc_sat_f32x4)
#undef RT_BINARY
#undef RT_UNARY
#endif
}  // namespace quickest

// Each instruction set supplies:
//   mask_of(condition)     a bit for each lane in which a comparison held
//   blend(mask, yes, no)   `yes` in the lanes of `mask`, and `no` in the others
//   widen(floats, half)    the lower (0) or upper (1) half of the floats, as doubles
//   narrow(lower, upper)   the reverse
//   add_pairs(a, b)        the sums of neighbouring lanes: a0 + a1, a2 + a3, and so on, then likewise for b
//   lowest(floats)         the least of the lanes

#if XSIMD_WITH_SSE2
RT_INLINE float lowest(__m128 floats) {
    const __m128 pair = _mm_min_ps(floats, _mm_movehl_ps(floats, floats));
    return _mm_cvtss_f32(_mm_min_ss(pair, _mm_shuffle_ps(pair, pair, 1)));
}
#endif

#if XSIMD_WITH_AVX2
RT_INLINE float lowest(__m256 floats) {
    return lowest(_mm_min_ps(_mm256_castps256_ps128(floats), _mm256_extractf128_ps(floats, 1)));
}
#endif

#if XSIMD_WITH_AVX512BW

RT_INLINE float lowest(__m512 floats) { return _mm512_reduce_min_ps(floats); }

template <class T, class A>
RT_INLINE LaneMask mask_of(const xsimd::batch_bool<T, A>& condition) {
    if constexpr (std::is_same_v<A, Architecture>) {
        return condition.data;
    } else {
        return static_cast<LaneMask>(_mm256_movemask_ps(same_bits<__m256>(condition)));
    }
}

template <class T>
RT_INLINE Register<T> blend(LaneMask mask, const Register<T>& yes, const Register<T>& no) {
    if constexpr (sizeof(T) == 8) {
        return _mm512_mask_blend_pd(static_cast<__mmask8>(mask), no, yes);
    } else {
        return same_bits<Register<T>>(
            _mm512_mask_blend_ps(static_cast<__mmask16>(mask), same_bits<__m512>(no), same_bits<__m512>(yes)));
    }
}

template <class T>
RT_INLINE xsimd::batch<T, NodeArchitecture> blend(LaneMask mask, const xsimd::batch<T, NodeArchitecture>& yes,
                                                  const xsimd::batch<T, NodeArchitecture>& no) {
    return _mm256_mask_blend_ps(static_cast<__mmask8>(mask), no.data, yes.data);
}

RT_INLINE Register<float> add_pairs(const Register<float>& a, const Register<float>& b) {
    const __m512i even = _mm512_set_epi32(30, 28, 26, 24, 22, 20, 18, 16, 14, 12, 10, 8, 6, 4, 2, 0);
    const __m512i odd = _mm512_add_epi32(even, _mm512_set1_epi32(1));
    return _mm512_add_ps(_mm512_permutex2var_ps(a, even, b), _mm512_permutex2var_ps(a, odd, b));
}

RT_INLINE Register<double> widen(const Register<float>& floats, int half) {
    return _mm512_cvtps_pd(half == 0 ? _mm512_castps512_ps256(floats) : _mm512_extractf32x8_ps(floats, 1));
}

RT_INLINE Register<float> narrow(const Register<double>& lower, const Register<double>& upper) {
    return _mm512_insertf32x8(_mm512_castps256_ps512(_mm512_cvtpd_ps(lower)), _mm512_cvtpd_ps(upper), 1);
}

#elif XSIMD_WITH_AVX2

template <class T>
RT_INLINE LaneMask mask_of(const xsimd::batch_bool<T, Architecture>& condition) {
    if constexpr (sizeof(T) == 8) {
        return static_cast<LaneMask>(_mm256_movemask_pd(condition.data));
    } else if constexpr (std::is_integral_v<T>) {
        return static_cast<LaneMask>(_mm256_movemask_ps(_mm256_castsi256_ps(condition.data)));
    } else {
        return static_cast<LaneMask>(_mm256_movemask_ps(condition.data));
    }
}

template <class T>
RT_INLINE Register<T> blend(LaneMask mask, const Register<T>& yes, const Register<T>& no) {
    // Each lane shifts its own bit of the mask into its sign.
    const __m256i shifts = sizeof(T) == 8 ? _mm256_setr_epi32(31, 31, 30, 30, 29, 29, 28, 28)
                                          : _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24);
    const __m256 signs = _mm256_castsi256_ps(_mm256_sllv_epi32(_mm256_set1_epi32(static_cast<int>(mask)), shifts));
    if constexpr (sizeof(T) == 8) {
        return _mm256_blendv_pd(no, yes, _mm256_castps_pd(signs));
    } else if constexpr (std::is_integral_v<T>) {
        return _mm256_castps_si256(_mm256_blendv_ps(_mm256_castsi256_ps(no), _mm256_castsi256_ps(yes), signs));
    } else {
        return _mm256_blendv_ps(no, yes, signs);
    }
}

RT_INLINE Register<float> add_pairs(const Register<float>& a, const Register<float>& b) {
    const __m256 lower = _mm256_permute2f128_ps(a, b, 0x20), upper = _mm256_permute2f128_ps(a, b, 0x31);
    return _mm256_add_ps(_mm256_shuffle_ps(lower, upper, 0x88), _mm256_shuffle_ps(lower, upper, 0xDD));
}

RT_INLINE Register<double> widen(const Register<float>& floats, int half) {
    return _mm256_cvtps_pd(half == 0 ? _mm256_castps256_ps128(floats) : _mm256_extractf128_ps(floats, 1));
}

RT_INLINE Register<float> narrow(const Register<double>& lower, const Register<double>& upper) {
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm256_cvtpd_ps(lower)), _mm256_cvtpd_ps(upper), 1);
}

#elif XSIMD_WITH_SSE2

template <class T>
RT_INLINE LaneMask mask_of(const xsimd::batch_bool<T, Architecture>& condition) {
    return static_cast<LaneMask>(sizeof(T) == 8 ? _mm_movemask_pd(same_bits<__m128d>(condition))
                                                : _mm_movemask_ps(same_bits<__m128>(condition)));
}

template <class T>
RT_INLINE Register<T> blend(LaneMask mask, const Register<T>& yes, const Register<T>& no) {
    const __m128i bits = sizeof(T) == 8 ? _mm_setr_epi32(1, 1, 2, 2) : _mm_setr_epi32(1, 2, 4, 8);
    const __m128i chosen = _mm_cmpeq_epi32(_mm_and_si128(_mm_set1_epi32(static_cast<int>(mask)), bits), bits);
    return same_bits<Register<T>>(
        _mm_or_si128(_mm_and_si128(chosen, same_bits<__m128i>(yes)), _mm_andnot_si128(chosen, same_bits<__m128i>(no))));
}

RT_INLINE Register<float> add_pairs(const Register<float>& a, const Register<float>& b) {
    return _mm_add_ps(_mm_shuffle_ps(a.data, b.data, 0x88), _mm_shuffle_ps(a.data, b.data, 0xDD));
}

RT_INLINE Register<double> widen(const Register<float>& floats, int half) {
    return _mm_cvtps_pd(half == 0 ? floats.data : _mm_movehl_ps(floats, floats));
}

RT_INLINE Register<float> narrow(const Register<double>& lower, const Register<double>& upper) {
    return _mm_movelh_ps(_mm_cvtpd_ps(lower), _mm_cvtpd_ps(upper));
}

#else

RT_INLINE float lowest(float32x4_t floats) { return vminvq_f32(floats); }

template <class T>
RT_INLINE LaneMask mask_of(const xsimd::batch_bool<T, Architecture>& condition) {
    static constexpr std::uint32_t bits[2][4] = {{1, 2, 4, 8}, {1, 0, 2, 0}};
    return vaddvq_u32(vandq_u32(same_bits<uint32x4_t>(condition), vld1q_u32(bits[sizeof(T) / 8])));
}

template <class T>
RT_INLINE Register<T> blend(LaneMask mask, const Register<T>& yes, const Register<T>& no) {
    static constexpr std::uint32_t bits[2][4] = {{1, 2, 4, 8}, {1, 1, 2, 2}};
    const uint32x4_t chosen = vtstq_u32(vdupq_n_u32(mask), vld1q_u32(bits[sizeof(T) / 8]));
    return same_bits<Register<T>>(vbslq_u32(chosen, same_bits<uint32x4_t>(yes), same_bits<uint32x4_t>(no)));
}

RT_INLINE Register<float> add_pairs(const Register<float>& a, const Register<float>& b) { return vpaddq_f32(a, b); }

RT_INLINE Register<double> widen(const Register<float>& floats, int half) {
    return half == 0 ? vcvt_f64_f32(vget_low_f32(floats)) : vcvt_high_f64_f32(floats);
}

RT_INLINE Register<float> narrow(const Register<double>& lower, const Register<double>& upper) {
    return vcvt_high_f32_f64(vcvt_f32_f64(lower), upper);
}

#endif

}  // namespace rt::RT_ISA
