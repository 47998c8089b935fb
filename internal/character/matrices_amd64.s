//go:build !purego

#include "textflag.h"

DATA one<>+0(SB)/8, $1.0
GLOBL one<>(SB), RODATA|NOPTR, $8

// COMBINE leaves in Y0 the first three columns of the parent at AX, weighted by Y0, Y1 and Y2.
#define COMBINE \
	VMULPD (AX), Y0, Y0   \
	VMULPD 32(AX), Y1, Y1 \
	VMULPD 64(AX), Y2, Y2 \
	VADDPD Y1, Y0, Y0     \
	VADDPD Y2, Y0, Y0

// AXIS stores a column of the result, from that of the rotation in Y0, Y1 and Y2.
#define AXIS(scale, column) \
	VBROADCASTSD scale(SI), Y3 \
	VMULPD       Y3, Y0, Y0    \
	VMULPD       Y3, Y1, Y1    \
	VMULPD       Y3, Y2, Y2    \
	COMBINE                    \
	VMOVUPD      Y0, column(DI)

// func composeAtOnce(place *mgl64.Mat4, nodes []Transform, parents []int32, out []mgl64.Mat4)
TEXT ·composeAtOnce(SB), NOSPLIT, $0-80
	MOVQ         place+0(FP), R8
	MOVQ         nodes_base+8(FP), SI
	MOVQ         parents_base+32(FP), BX
	MOVQ         out_base+56(FP), R9
	MOVQ         out_len+64(FP), CX
	MOVQ         R9, DI
	VBROADCASTSD one<>(SB), Y13
	TESTQ        CX, CX
	JZ           done

node:
	MOVLQSX (BX), DX
	MOVQ    DX, AX
	SHLQ    $7, AX
	ADDQ    R9, AX
	TESTQ   DX, DX
	CMOVQLT R8, AX

	VBROADCASTSD 32(SI), Y4   // x
	VBROADCASTSD 40(SI), Y7   // y
	VBROADCASTSD 48(SI), Y9   // z
	VBROADCASTSD 24(SI), Y12  // w
	VADDPD       Y4, Y4, Y0
	VADDPD       Y7, Y7, Y1
	VADDPD       Y9, Y9, Y2
	VMULPD       Y1, Y4, Y5   // xy
	VMULPD       Y2, Y4, Y6   // xz
	VMULPD       Y0, Y4, Y4   // xx
	VMULPD       Y2, Y7, Y8   // yz
	VMULPD       Y1, Y7, Y7   // yy
	VMULPD       Y2, Y9, Y9   // zz
	VMULPD       Y0, Y12, Y10 // wx
	VMULPD       Y1, Y12, Y11 // wy
	VMULPD       Y2, Y12, Y12 // wz

	VSUBPD Y7, Y13, Y0
	VSUBPD Y9, Y0, Y0
	VADDPD Y12, Y5, Y1
	VSUBPD Y11, Y6, Y2
	AXIS(56, 0)

	VSUBPD Y4, Y13, Y4 // 1 - xx
	VSUBPD Y12, Y5, Y0
	VSUBPD Y9, Y4, Y1
	VADDPD Y10, Y8, Y2
	AXIS(64, 32)

	VADDPD Y11, Y6, Y0
	VSUBPD Y10, Y8, Y1
	VSUBPD Y7, Y4, Y2
	AXIS(72, 64)

	VBROADCASTSD (SI), Y0
	VBROADCASTSD 8(SI), Y1
	VBROADCASTSD 16(SI), Y2
	COMBINE
	VADDPD       96(AX), Y0, Y0
	VMOVUPD      Y0, 96(DI)

	ADDQ $80, SI
	ADDQ $4, BX
	ADDQ $128, DI
	DECQ CX
	JNZ  node

done:
	VZEROUPPER
	RET
