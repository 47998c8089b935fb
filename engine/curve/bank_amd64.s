//go:build !purego

#include "go_asm.h"
#include "textflag.h"

DATA numbers<>+0(SB)/8, $1.0
DATA numbers<>+8(SB)/8, $3.0
DATA numbers<>+16(SB)/8, $1e-26
DATA numbers<>+24(SB)/8, $1e-4
GLOBL numbers<>(SB), RODATA|NOPTR, $32

#define FRAME Y15
#define ONE   Y14
#define X     Y13
#define T     Y12
#define A3    Y11
#define B2    Y10
#define AT    Y0
#define SLOPE Y1
#define BEND  Y2

// These hold also where either side is not a number.
#define NOT_BELOW   $0x15
#define NOT_AT_MOST $0x16

// CUBIC is cubic.at.
#define CUBIC(a, b, c, out) \
	VMULPD a(SI), T, out;   \
	VADDPD b(SI), out, out; \
	VMULPD T, out, out;     \
	VADDPD c(SI), out, out; \
	VMULPD T, out, out

// SERIES gives the curve's x at T, its slope, and 3·a·t + b.
#define SERIES \
	CUBIC(quad_acrossA, quad_acrossB, quad_acrossC, AT); \
	VMULPD T, A3, BEND;                    \
	VADDPD B2, BEND, SLOPE;                \
	VMULPD T, SLOPE, SLOPE;                \
	VADDPD quad_acrossC(SI), SLOPE, SLOPE; \
	VADDPD quad_acrossB(SI), BEND, BEND

// HALLEY is cubic.halley.
#define HALLEY \
	SERIES;                  \
	VSUBPD X, AT, AT;        \
	VMULPD AT, BEND, BEND;   \
	VMULPD SLOPE, AT, AT;    \
	VMULPD SLOPE, SLOPE, Y3; \
	VSUBPD BEND, Y3, Y3;     \
	VDIVPD Y3, AT, AT;       \
	VSUBPD AT, T, T

// UNLESS turns the answer into all ones, which is not a number, where left fails a comparison with right.
#define UNLESS(fails, left, right) \
	VCMPPD fails, right, left, Y9; \
	VORPD  Y9, Y8, Y8

// func solveAtOnce(quads []quad, frame float64)
TEXT ·solveAtOnce(SB), NOSPLIT, $0-32
	MOVQ         quads_base+0(FP), SI
	MOVQ         quads_len+8(FP), CX
	VBROADCASTSD frame+24(FP), FRAME
	VBROADCASTSD numbers<>+0(SB), ONE
	JMP          test

next:
	VSUBPD       quad_start(SI), FRAME, X
	VMULPD       quad_perFrame(SI), X, X
	VBROADCASTSD numbers<>+8(SB), A3
	VMULPD       quad_acrossA(SI), A3, A3
	VMOVUPD      quad_acrossB(SI), B2
	VADDPD       B2, B2, B2
	VMOVAPD      X, T
	HALLEY
	HALLEY

	// cubic.invert leaves the step in Y3, bent in BEND and the inverse slope in SLOPE.
	SERIES
	VDIVPD SLOPE, ONE, SLOPE
	VSUBPD AT, X, Y3
	VMULPD SLOPE, Y3, Y3
	VMULPD SLOPE, BEND, BEND
	VMULPD Y3, BEND, BEND
	VMULPD BEND, Y3, Y4
	VSUBPD Y4, Y3, Y4
	VADDPD Y4, T, T

	CUBIC(quad_riseA, quad_riseB, quad_riseC, Y8)
	VADDPD quad_base(SI), Y8, Y8

	// cubic.settled, with zero in Y7.
	VXORPD       Y7, Y7, Y7
	VMULPD       quad_acrossA(SI), SLOPE, Y4
	VSUBPD       Y4, Y7, Y5
	VMAXPD       Y5, Y4, Y4
	VMULPD       Y3, Y4, Y4
	VMULPD       Y3, Y4, Y4
	VADDPD       BEND, BEND, Y5
	VMULPD       BEND, Y5, Y5
	VADDPD       Y5, Y4, Y4
	VMULPD       Y3, Y4, Y4
	VMULPD       Y4, Y4, Y4
	VBROADCASTSD numbers<>+16(SB), Y5
	UNLESS(NOT_BELOW, Y4, Y5)
	VMULPD       BEND, BEND, Y4
	VBROADCASTSD numbers<>+24(SB), Y5
	UNLESS(NOT_BELOW, Y4, Y5)

	VMOVUPD quad_start(SI), Y4
	UNLESS(NOT_AT_MOST, Y4, FRAME)
	UNLESS(NOT_BELOW, FRAME, quad_end(SI))
	UNLESS(NOT_BELOW, X, ONE)
	UNLESS(NOT_AT_MOST, Y7, T)
	UNLESS(NOT_AT_MOST, T, ONE)
	VMOVUPD Y8, quad_y(SI)
	ADDQ    $quad__size, SI

test:
	DECQ CX
	JGE  next
	VZEROUPPER
	RET
