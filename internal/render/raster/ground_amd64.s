#include "textflag.h"
#include "go_asm.h"

#define SPREAD(from, to) MOVSS from, to; SHUFPS $0, to, to

// ADD_LIGHT adds one channel of a light's colour, at the strength in X3, to a sum.
#define ADD_LIGHT(offset, sum) SPREAD((pointLight_colour+offset)(R10), X4); MULPS X3, X4; ADDPS X4, sum

// LEVEL turns a sum of light into a channel of the pixels in X0, rounded and held within 0..255. X1 has 0.5, and X2 255.
// MAXPS gives its source, 0, for what is not a number.
#define LEVEL(shift, sum) \
	MULPS X3, sum; ANDPS X12, sum; \
	MOVO X0, X4; PSLLL $(24-shift), X4; PSRLL $24, X4; CVTPL2PS X4, X4; \
	ADDPS X4, sum; ADDPS X1, sum; MAXPS X5, sum; MINPS X2, sum; \
	CVTTPS2PL sum, sum; PSLLL $shift, sum

#define CONSTANT(bits, to) MOVL $bits, AX; MOVD AX, to; SHUFPS $0, to, to

// func lightFours(pix []uint8, rights []float32, lights []pointLight, row *groundRow) int
TEXT ·lightFours(SB), NOSPLIT, $0-88
	MOVQ pix_base+0(FP), DI
	MOVQ rights_base+24(FP), SI
	MOVQ rights_len+32(FP), CX
	MOVQ lights_base+48(FP), R8
	MOVQ lights_len+56(FP), R9
	MOVQ row+72(FP), DX
	ANDQ $-4, CX
	MOVQ CX, ret+80(FP)
	SPREAD((groundRow_up+0)(DX), X13)
	SPREAD((groundRow_up+4)(DX), X14)
	SPREAD((groundRow_up+8)(DX), X15)

four:
	SUBQ $4, CX
	JLT  done

	// The slope of each ray. X12 marks those that meet the ground.
	MOVUPS (SI), X7
	SPREAD(groundRow_rise(DX), X8)
	MOVAPS X7, X0
	MULPS  X14, X0
	ADDPS  X13, X0
	MOVAPS X8, X1
	MULPS  X15, X1
	ADDPS  X1, X0
	XORPS  X5, X5
	MOVAPS X0, X12
	CMPPS  X5, X12, $1
	MOVMSKPS X12, AX
	TESTL  AX, AX
	JEQ    next

	// Where they meet it is in X6, X7 and X8, and the sum of the light in X9, X10 and X11.
	SPREAD(groundRow_drop(DX), X6)
	DIVPS X0, X6
	MULPS X6, X7
	MULPS X6, X8
	XORPS X9, X9
	XORPS X10, X10
	XORPS X11, X11
	MOVQ  R8, R10
	MOVQ  R9, R11

light:
	SPREAD((pointLight_at+0)(R10), X0)
	SPREAD((pointLight_at+4)(R10), X1)
	SPREAD((pointLight_at+8)(R10), X2)
	SUBPS X6, X0
	SUBPS X7, X1
	SUBPS X8, X2

	// How far the ground faces the light is in X3, and the square of the distance in X0.
	MOVAPS X0, X3
	MULPS  X13, X3
	MOVAPS X1, X4
	MULPS  X14, X4
	ADDPS  X4, X3
	MOVAPS X2, X4
	MULPS  X15, X4
	ADDPS  X4, X3
	MULPS  X0, X0
	MULPS  X1, X1
	MULPS  X2, X2
	ADDPS  X1, X0
	ADDPS  X2, X0

	// The strength, which is 0 where the light is under the ground.
	MOVAPS X5, X2
	CMPPS  X3, X2, $1
	SQRTPS X0, X1
	SPREAD(groundRow_falloff(DX), X4)
	MULPS  X4, X0
	CONSTANT(0x3f800000, X4)
	ADDPS  X4, X0
	MULPS  X1, X0
	DIVPS  X0, X3
	ANDPS  X2, X3
	ADD_LIGHT(0, X9)
	ADD_LIGHT(4, X10)
	ADD_LIGHT(8, X11)
	ADDQ   $pointLight__size, R10
	DECQ   R11
	JNE    light

	MOVOU (DI), X0
	CONSTANT(0x3f000000, X1)
	CONSTANT(0x437f0000, X2)
	SPREAD(groundRow_shade(DX), X3)
	LEVEL(0, X9)
	LEVEL(8, X10)
	LEVEL(16, X11)
	PSRLL $24, X0
	PSLLL $24, X0
	POR   X9, X0
	POR   X10, X0
	POR   X11, X0
	MOVOU X0, (DI)

next:
	ADDQ $16, DI
	ADDQ $16, SI
	JMP  four

done:
	RET
