//go:build !purego

// Vector twins of the functions in kernels.go, which say what is computed. Nothing here fuses a product with a sum.

#include "go_asm.h"
#include "textflag.h"

// ROW is the size in bytes of one value for each lane of a cluster.
#define ROW (4*const_lanes)

// Predicates of VCMPPS. All are false for NaN.
#define LE $0x12
#define GE $0x1d
#define GT $0x1e
#define NE $0x0c

// Modes of VROUNDPS.
#define DOWN $9
#define UP $10

DATA one<>+0(SB)/4, $0x3f800000
GLOBL one<>(SB), RODATA|NOPTR, $4
DATA two<>+0(SB)/4, $0x40000000
GLOBL two<>(SB), RODATA|NOPTR, $4
DATA four<>+0(SB)/4, $0x40800000
GLOBL four<>(SB), RODATA|NOPTR, $4
DATA near<>+0(SB)/4, $0x3c23d70a // 0.01
GLOBL near<>(SB), RODATA|NOPTR, $4
DATA slack<>+0(SB)/4, $0x3c800000 // 1/64
GLOBL slack<>(SB), RODATA|NOPTR, $4

// The column and the row of each pixel of a tile, as integers.
DATA columns<>+0(SB)/8, $0x100000000
DATA columns<>+8(SB)/8, $0x300000002
GLOBL columns<>(SB), RODATA|NOPTR, $16
DATA rows<>+0(SB)/8, $0
DATA rows<>+8(SB)/8, $0
DATA rows<>+16(SB)/8, $0x100000001
DATA rows<>+24(SB)/8, $0x100000001
DATA rows<>+32(SB)/8, $0x200000002
DATA rows<>+40(SB)/8, $0x200000002
DATA rows<>+48(SB)/8, $0x300000003
DATA rows<>+56(SB)/8, $0x300000003
GLOBL rows<>(SB), RODATA|NOPTR, $64

// AFFINE applies the lens's row in Y12 to Y15 to a corner.
#define AFFINE(corner, out) \
	VMULPS ((3*corner+0)*ROW)(SI), Y12, out; \
	VMULPS ((3*corner+1)*ROW)(SI), Y13, Y9;  \
	VMULPS ((3*corner+2)*ROW)(SI), Y14, Y10; \
	VADDPS Y9, out, out;                     \
	VADDPS Y10, out, out;                    \
	VADDPS Y15, out, out

#define PROJECT(axis, out0, out1, out2) \
	VBROADCASTSS (lens_rows+16*axis+0)(DX), Y12;  \
	VBROADCASTSS (lens_rows+16*axis+4)(DX), Y13;  \
	VBROADCASTSS (lens_rows+16*axis+8)(DX), Y14;  \
	VBROADCASTSS (lens_rows+16*axis+12)(DX), Y15; \
	AFFINE(0, out0);                              \
	AFFINE(1, out1);                              \
	AFFINE(2, out2)

// BOUND stores the bounds along an axis, given 1/depth in Y9 to Y11, and leaves in mask the lanes that have a pixel.
#define BOUND(axis, p0, p1, p2, mask) \
	VMULPS       Y9, p0, Y12;                      \
	VMULPS       Y10, p1, Y13;                     \
	VMULPS       Y11, p2, Y14;                     \
	VMINPS       Y13, Y12, Y15;                    \
	VMAXPS       Y13, Y12, Y12;                    \
	VMINPS       Y14, Y15, Y15;                    \
	VMAXPS       Y14, Y12, Y12;                    \
	VBROADCASTSS slack<>(SB), Y13;                 \
	VSUBPS       Y13, Y15, Y15;                    \
	VADDPS       Y13, Y12, Y12;                    \
	VBROADCASTSS (lens_low+4*axis)(DX), Y13;       \
	VBROADCASTSS (lens_high+4*axis)(DX), Y14;      \
	VMAXPS       Y15, Y13, Y15;                    \
	VMINPS       Y12, Y14, Y12;                    \
	VROUNDPS     UP, Y15, Y15;                     \
	VROUNDPS     DOWN, Y12, Y12;                   \
	VCMPPS       LE, Y12, Y15, Y13;                \
	VMOVMSKPS    Y13, mask;                        \
	VCVTTPS2DQ   Y15, Y15;                         \
	VCVTTPS2DQ   Y12, Y12;                         \
	VMOVDQU      Y15, (batch_low+axis*ROW)(DI);    \
	VMOVDQU      Y12, (batch_high+axis*ROW)(DI)

// MINOR sets out to a×b - c×d.
#define MINOR(a, b, c, d, out) \
	VMULPS a, b, out; \
	VMULPS c, d, Y15; \
	VSUBPS Y15, out, out

// EDGE stores a cross product, with the sign in Y9.
#define EDGE(i, px, py, pz, qx, qy, qz) \
	MINOR(py, qz, pz, qy, Y10);                 \
	MINOR(pz, qx, px, qz, Y11);                 \
	MINOR(px, qy, py, qx, Y12);                 \
	VXORPS  Y9, Y10, Y10;                       \
	VXORPS  Y9, Y11, Y11;                       \
	VXORPS  Y9, Y12, Y12;                       \
	VMOVUPS Y10, (batch_edges+(3*i+0)*ROW)(DI); \
	VMOVUPS Y11, (batch_edges+(3*i+1)*ROW)(DI); \
	VMOVUPS Y12, (batch_edges+(3*i+2)*ROW)(DI)

// NORMAL sets out to the part of the normal that two axes give: p and q are the three corners along each.
#define NORMAL(p0, p1, p2, q0, q1, q2, out) \
	VSUBPS p0, p1, out;   \
	VSUBPS q0, q2, Y14;   \
	VMULPS Y14, out, out; \
	VSUBPS q0, q1, Y14;   \
	VSUBPS p0, p2, Y15;   \
	VMULPS Y14, Y15, Y15; \
	VSUBPS Y15, out, out

// Eight triangles at a time. Y0 to Y2 are the corners' x, Y3 to Y5 their y and Y6 to Y8 their depth.
// func setUpAVX2(b *batch, c *cluster, l *lens) (live, cut uint64)
TEXT ·setUpAVX2(SB), NOSPLIT, $0-40
	MOVQ b+0(FP), DI
	MOVQ c+8(FP), SI
	MOVQ l+16(FP), DX
	XORL R8, R8 // live
	XORL R9, R9 // cut
	XORL CX, CX // the first lane

eight:
	PROJECT(0, Y0, Y1, Y2)
	PROJECT(1, Y3, Y4, Y5)
	PROJECT(2, Y6, Y7, Y8)

	VBROADCASTSS near<>(SB), Y12
	VCMPPS       GE, Y12, Y6, Y9
	VCMPPS       GE, Y12, Y7, Y10
	VCMPPS       GE, Y12, Y8, Y11
	VANDPS       Y9, Y10, Y12
	VANDPS       Y11, Y12, Y12
	VORPS        Y9, Y10, Y13
	VORPS        Y11, Y13, Y13
	VMOVMSKPS    Y12, AX          // whole
	VMOVMSKPS    Y13, BX
	XORL         AX, BX           // cut

	VBROADCASTSS one<>(SB), Y12
	VDIVPS       Y6, Y12, Y9
	VDIVPS       Y7, Y12, Y10
	VDIVPS       Y8, Y12, Y11
	VMAXPS       Y10, Y9, Y12
	VMAXPS       Y11, Y12, Y12
	VMOVUPS      Y12, batch_nearest(DI)
	BOUND(0, Y0, Y1, Y2, R10)
	BOUND(1, Y3, Y4, Y5, R11)
	ANDL         R10, AX
	ANDL         R11, AX

	NORMAL(Y3, Y4, Y5, Y6, Y7, Y8, Y10)
	NORMAL(Y6, Y7, Y8, Y0, Y1, Y2, Y11)
	NORMAL(Y0, Y1, Y2, Y3, Y4, Y5, Y12)
	VMULPS       Y10, Y0, Y9
	VMULPS       Y11, Y3, Y13
	VMULPS       Y12, Y6, Y14
	VADDPS       Y13, Y9, Y9
	VADDPS       Y14, Y9, Y9                     // the volume
	VBROADCASTSS one<>(SB), Y13
	VDIVPS       Y9, Y13, Y13
	VMULPS       Y13, Y10, Y10
	VMULPS       Y13, Y11, Y11
	VMULPS       Y13, Y12, Y12
	VMOVUPS      Y10, (batch_nearness+0*ROW)(DI)
	VMOVUPS      Y11, (batch_nearness+1*ROW)(DI)
	VMOVUPS      Y12, (batch_nearness+2*ROW)(DI)
	VXORPS       Y13, Y13, Y13
	VCMPPS       NE, Y13, Y9, Y13
	VMOVMSKPS    Y13, R10
	VPSRLD       $31, Y9, Y9
	VPSLLD       $31, Y9, Y9
	EDGE(0, Y1, Y4, Y7, Y2, Y5, Y8)
	EDGE(1, Y2, Y5, Y8, Y0, Y3, Y6)
	EDGE(2, Y0, Y3, Y6, Y1, Y4, Y7)

	ANDL R10, AX
	ANDL R10, BX
	SHLQ CX, AX
	SHLQ CX, BX
	ORQ  AX, R8
	ORQ  BX, R9
	ADDQ $32, SI
	ADDQ $32, DI
	ADDL $8, CX
	CMPL CX, $const_lanes
	JLT  eight

	MOVQ R8, live+24(FP)
	MOVQ R9, cut+32(FP)
	VZEROUPPER
	RET

// LANE is a value of the triangle in lane AX.
#define LANE(field, i) (field+(i)*ROW)(SI)(AX*4)

// START takes the tiles in DI and the lens in DX. It moves DI to the middle tile, and sets R8 to the bytes in a row of tiles.
#define START \
	MOVLQSX lens_middle(DX), AX;  \
	SHLQ    $7, AX;               \
	ADDQ    AX, DI;               \
	MOVLQSX lens_columns(DX), R8; \
	SHLQ    $7, R8

// NEXT takes the next live lane from BX into AX. R9 and R10 become the offsets of its first and last tile
// within a row, and R11 and R12 its first and last row of pixels.
#define NEXT \
	BSFQ    BX, AX;                    \
	LEAQ    -1(BX), CX;                \
	ANDQ    CX, BX;                    \
	MOVLQSX LANE(batch_low, 0), R9;    \
	MOVLQSX LANE(batch_high, 0), R10;  \
	MOVLQSX LANE(batch_low, 1), R11;   \
	MOVLQSX LANE(batch_high, 1), R12;  \
	ANDQ    $-4, R9;                   \
	ANDQ    $-4, R10;                  \
	SHLQ    $5, R9;                    \
	SHLQ    $5, R10

// MIXED sets the flags to "not equal" if the triangle's tags, which are at DX, differ. Most have one, and take a shorter loop.
#define MIXED \
	MOVL (0*ROW)(DX)(AX*4), CX;  \
	XORL (1*ROW)(DX)(AX*4), CX;  \
	MOVL (0*ROW)(DX)(AX*4), R14; \
	XORL (2*ROW)(DX)(AX*4), R14; \
	ORL  R14, CX

// ROW512 starts a row of tiles: Z4 to Z7 are by + c of the four lines, K1 the rows within the bounds and Z8 is x.
#define ROW512 \
	VMULPS.BCST LANE(batch_edges, 1), Z21, Z4;    \
	VMULPS.BCST LANE(batch_edges, 4), Z21, Z5;    \
	VMULPS.BCST LANE(batch_edges, 7), Z21, Z6;    \
	VMULPS.BCST LANE(batch_nearness, 1), Z21, Z7; \
	VADDPS.BCST LANE(batch_edges, 2), Z4, Z4;     \
	VADDPS.BCST LANE(batch_edges, 5), Z5, Z5;     \
	VADDPS.BCST LANE(batch_edges, 8), Z6, Z6;     \
	VADDPS.BCST LANE(batch_nearness, 2), Z7, Z7;  \
	VCMPPS      GE, Z18, Z21, K1;                 \
	VCMPPS      LE, Z19, Z21, K1, K1;             \
	VMOVAPS     Z20, Z8;                          \
	MOVQ        R9, CX

// TEST512 leaves the weights in Z9 to Z11, the nearness in Z12, and in K2 the pixels that the triangle wins.
#define TEST512 \
	VMULPS  Z8, Z0, Z9;                    \
	VMULPS  Z8, Z1, Z10;                   \
	VMULPS  Z8, Z2, Z11;                   \
	VMULPS  Z8, Z3, Z12;                   \
	VADDPS  Z4, Z9, Z9;                    \
	VADDPS  Z5, Z10, Z10;                  \
	VADDPS  Z6, Z11, Z11;                  \
	VADDPS  Z7, Z12, Z12;                  \
	VMINPS  Z12, Z22, Z12;                 \
	VCMPPS  GE, Z16, Z8, K1, K2;           \
	VCMPPS  LE, Z17, Z8, K2, K2;           \
	VCMPPS  GE, Z27, Z9, K2, K2;           \
	VCMPPS  GE, Z27, Z10, K2, K2;          \
	VCMPPS  GE, Z27, Z11, K2, K2;          \
	VMOVUPS tile_nearness(R11)(CX*1), Z13; \
	VCMPPS  GT, Z13, Z12, K2, K2

// KEEP512 stores those pixels, and steps to the next tile.
#define KEEP512(tag) \
	VMOVDQU32 tile_tag(R11)(CX*1), Z14;      \
	VMOVAPS   Z12, K2, Z13;                  \
	VMOVDQA32 tag, K2, Z14;                  \
	VMOVUPS   Z13, tile_nearness(R11)(CX*1); \
	VMOVDQU32 Z14, tile_tag(R11)(CX*1);      \
	VADDPS    Z29, Z8, Z8;                   \
	ADDQ      $tile__size, CX;               \
	CMPQ      CX, R10

// DOWN512 steps to the next row of tiles.
#define DOWN512 \
	VADDPS Z29, Z21, Z21; \
	ADDQ   R8, R11;       \
	DECQ   R12

// One tile at a time.
// func fillAVX512(tiles []tile, l *lens, b *batch, t *tags, live uint64)
TEXT ·fillAVX512(SB), NOSPLIT, $0-56
	MOVQ tiles_base+0(FP), DI
	MOVQ l+24(FP), DX
	MOVQ b+32(FP), SI
	MOVQ live+48(FP), BX
	START
	MOVQ t+40(FP), DX

	VBROADCASTI32X4 columns<>(SB), Z31
	VMOVDQU32       rows<>(SB), Z30
	VBROADCASTSS    four<>(SB), Z29
	MOVL            $-4, AX
	VPBROADCASTD    AX, Z28
	VPXORD          Z27, Z27, Z27
	JMP             more

triangle:
	NEXT
	SARQ  $2, R11
	SARQ  $2, R12
	SUBQ  R11, R12 // the rows of tiles after the first
	IMULQ R8, R11
	ADDQ  DI, R11  // the row's tile at column 0

	VPBROADCASTD LANE(batch_low, 0), Z16
	VPBROADCASTD LANE(batch_high, 0), Z17
	VPBROADCASTD LANE(batch_low, 1), Z18
	VPBROADCASTD LANE(batch_high, 1), Z19
	VMOVDQA32    Z16, Z20
	VMOVDQA32    Z18, Z21
	VPTERNLOGD   $0xea, Z31, Z28, Z20     // low&^3 | column
	VPTERNLOGD   $0xea, Z30, Z28, Z21
	VCVTDQ2PS    Z16, Z16
	VCVTDQ2PS    Z17, Z17
	VCVTDQ2PS    Z18, Z18
	VCVTDQ2PS    Z19, Z19
	VCVTDQ2PS    Z20, Z20                 // x in the first tile
	VCVTDQ2PS    Z21, Z21                 // y
	VBROADCASTSS LANE(batch_edges, 0), Z0
	VBROADCASTSS LANE(batch_edges, 3), Z1
	VBROADCASTSS LANE(batch_edges, 6), Z2
	VBROADCASTSS LANE(batch_nearness, 0), Z3
	VBROADCASTSS LANE(batch_nearest, 0), Z22
	VPBROADCASTD (0*ROW)(DX)(AX*4), Z23
	VPBROADCASTD (1*ROW)(DX)(AX*4), Z24
	VPBROADCASTD (2*ROW)(DX)(AX*4), Z25

	MIXED
	JNE mixedRow

plainRow:
	ROW512

plainTile:
	TEST512
	KEEP512(Z23)
	JLE plainTile
	DOWN512
	JGE plainRow
	JMP more

mixedRow:
	ROW512

mixedTile:
	TEST512
	VCMPPS    GT, Z9, Z10, K3
	VMAXPS    Z9, Z10, Z9
	VCMPPS    GT, Z9, Z11, K4
	VPBLENDMD Z24, Z23, K3, Z15
	VMOVDQA32 Z25, K4, Z15
	KEEP512(Z15)
	JLE       mixedTile
	DOWN512
	JGE       mixedRow

more:
	TESTQ BX, BX
	JNE   triangle
	VZEROUPPER
	RET

// What fillAVX2 has no registers for.
#define FOUR 0(R13)
#define TWO 32(R13)
#define FIRSTX 64(R13)
#define ROWY 96(R13)
#define LEFT 128(R13)
#define RIGHT 160(R13)
#define TOP 192(R13)
#define BOTTOM 224(R13)
#define NEAREST 256(R13)
#define TAG0 288(R13)
#define TAG1 320(R13)
#define TAG2 352(R13)

#define SPILL(from, to) \
	VBROADCASTSS from, Y0; \
	VMOVAPS      Y0, to

#define SPILLBOUND(from, reg, to) \
	VPBROADCASTD from, reg; \
	VCVTDQ2PS    reg, Y0;   \
	VMOVAPS      Y0, to

// LINE sets out to by + c, for the y in Y8.
#define LINE(field, i, out) \
	VBROADCASTSS LANE(field, i+1), out; \
	VBROADCASTSS LANE(field, i+2), Y9;  \
	VMULPS       Y8, out, out;          \
	VADDPS       Y9, out, out

// ROW256 is like ROW512, with the mask in Y15. DX becomes the half of the tile at column 0.
#define ROW256 \
	MOVQ    R11, DX;             \
	SARQ    $2, DX;              \
	IMULQ   R8, DX;              \
	MOVQ    R11, CX;             \
	ANDQ    $2, CX;              \
	SHLQ    $4, CX;              \
	ADDQ    CX, DX;              \
	ADDQ    DI, DX;              \
	LINE(batch_edges, 0, Y4);    \
	LINE(batch_edges, 3, Y5);    \
	LINE(batch_edges, 6, Y6);    \
	LINE(batch_nearness, 0, Y7); \
	VCMPPS  GE, TOP, Y8, Y15;    \
	VCMPPS  LE, BOTTOM, Y8, Y9;  \
	VANDPS  Y9, Y15, Y15;        \
	VMOVAPS Y8, ROWY;            \
	VMOVAPS FIRSTX, Y8;          \
	MOVQ    R9, CX

// TEST256 leaves the weights in Y9 to Y11, and in Y14 the pixels inside.
#define TEST256 \
	VMULPS Y8, Y0, Y9;         \
	VMULPS Y8, Y1, Y10;        \
	VMULPS Y8, Y2, Y11;        \
	VADDPS Y4, Y9, Y9;         \
	VADDPS Y5, Y10, Y10;       \
	VADDPS Y6, Y11, Y11;       \
	VCMPPS GE, LEFT, Y8, Y14;  \
	VCMPPS LE, RIGHT, Y8, Y13; \
	VANDPS Y15, Y14, Y14;      \
	VANDPS Y13, Y14, Y14;      \
	VXORPS Y12, Y12, Y12;      \
	VCMPPS GE, Y12, Y9, Y13;   \
	VANDPS Y13, Y14, Y14;      \
	VCMPPS GE, Y12, Y10, Y13;  \
	VANDPS Y13, Y14, Y14;      \
	VCMPPS GE, Y12, Y11, Y13;  \
	VANDPS Y13, Y14, Y14

// KEEP256 gives the tags in Y10 to those of them that are nearer, and steps to the next tile.
#define KEEP256 \
	VMULPS    Y8, Y3, Y12;                 \
	VADDPS    Y7, Y12, Y12;                \
	VMOVAPS   NEAREST, Y9;                 \
	VMINPS    Y12, Y9, Y12;                \
	VANDPS    Y14, Y12, Y12;               \
	VMOVUPS   tile_nearness(DX)(CX*1), Y9; \
	VMOVUPS   tile_tag(DX)(CX*1), Y11;     \
	VCMPPS    GT, Y9, Y12, Y14;            \
	VMAXPS    Y9, Y12, Y9;                 \
	VBLENDVPS Y14, Y10, Y11, Y11;          \
	VMOVUPS   Y9, tile_nearness(DX)(CX*1); \
	VMOVUPS   Y11, tile_tag(DX)(CX*1);     \
	VADDPS    FOUR, Y8, Y8;                \
	ADDQ      $tile__size, CX;             \
	CMPQ      CX, R10

// DOWN256 steps down by two rows of pixels.
#define DOWN256 \
	VMOVAPS ROWY, Y8;    \
	VADDPS  TWO, Y8, Y8; \
	ADDQ    $2, R11;     \
	CMPQ    R11, R12

// Half a tile at a time: two rows of four pixels.
// func fillAVX2(tiles []tile, l *lens, b *batch, t *tags, live uint64)
TEXT ·fillAVX2(SB), NOSPLIT, $416-56
	MOVQ tiles_base+0(FP), DI
	MOVQ l+24(FP), DX
	MOVQ b+32(FP), SI
	MOVQ live+48(FP), BX
	START
	LEAQ 31(SP), R13
	ANDQ $-32, R13
	SPILL(four<>(SB), FOUR)
	SPILL(two<>(SB), TWO)
	JMP  more

triangle:
	NEXT
	ANDQ $-2, R11
	MOVQ t+40(FP), DX
	SPILL((0*ROW)(DX)(AX*4), TAG0)
	SPILL((1*ROW)(DX)(AX*4), TAG1)
	SPILL((2*ROW)(DX)(AX*4), TAG2)
	SPILL(LANE(batch_nearest, 0), NEAREST)
	SPILLBOUND(LANE(batch_high, 0), Y1, RIGHT)
	SPILLBOUND(LANE(batch_high, 1), Y2, BOTTOM)
	SPILLBOUND(LANE(batch_low, 0), Y1, LEFT)
	SPILLBOUND(LANE(batch_low, 1), Y2, TOP)

	VBROADCASTI128 columns<>(SB), Y3
	VPSRLD         $2, Y1, Y1
	VPSLLD         $2, Y1, Y1
	VPOR           Y3, Y1, Y1
	VCVTDQ2PS      Y1, Y1
	VMOVAPS        Y1, FIRSTX
	VPSRLD         $1, Y2, Y2
	VPSLLD         $1, Y2, Y2
	VPOR           rows<>(SB), Y2, Y2
	VCVTDQ2PS      Y2, Y8
	VBROADCASTSS   LANE(batch_edges, 0), Y0
	VBROADCASTSS   LANE(batch_edges, 3), Y1
	VBROADCASTSS   LANE(batch_edges, 6), Y2
	VBROADCASTSS   LANE(batch_nearness, 0), Y3

	MIXED
	JNE mixedRow

plainRow:
	ROW256

plainHalf:
	TEST256
	VMOVAPS TAG0, Y10
	KEEP256
	JLE     plainHalf
	DOWN256
	JLE     plainRow
	JMP     more

mixedRow:
	ROW256

mixedHalf:
	TEST256
	VCMPPS    GT, Y9, Y10, Y13
	VMAXPS    Y9, Y10, Y9
	VCMPPS    GT, Y9, Y11, Y11
	VMOVAPS   TAG0, Y10
	VBLENDVPS Y13, TAG1, Y10, Y10
	VBLENDVPS Y11, TAG2, Y10, Y10
	KEEP256
	JLE       mixedHalf
	DOWN256
	JLE       mixedRow

more:
	TESTQ BX, BX
	JNE   triangle
	VZEROUPPER
	RET

// Each round counts all the pixels of a tile that have the tag of the first one left.
// func tallyAVX2(tiles []tile, counts []int32)
TEXT ·tallyAVX2(SB), NOSPLIT, $0-48
	MOVQ  tiles_base+0(FP), SI
	MOVQ  tiles_len+8(FP), CX
	MOVQ  counts_base+24(FP), DI
	VPXOR Y0, Y0, Y0
	JMP   more

tile:
	VMOVDQU (tile_tag+0)(SI), Y1
	VMOVDQU (tile_tag+32)(SI), Y2
	MOVL    $0xffff, BX           // the pixels left
	XORL    AX, AX

round:
	MOVL         tile_tag(SI)(AX*4), DX
	VPBROADCASTD tile_tag(SI)(AX*4), Y3
	VPCMPEQD     Y3, Y1, Y4
	VPCMPEQD     Y3, Y2, Y5
	VMOVMSKPS    Y4, R8
	VMOVMSKPS    Y5, R9
	SHLL         $8, R9
	ORL          R9, R8
	POPCNTL      R8, R9
	ADDL         R9, (DI)(DX*4)
	XORL         R8, BX
	JEQ          empty
	BSFL         BX, AX
	JMP          round

empty:
	VMOVDQU Y0, 0(SI)
	VMOVDQU Y0, 32(SI)
	VMOVDQU Y0, 64(SI)
	VMOVDQU Y0, 96(SI)
	ADDQ    $tile__size, SI

more:
	DECQ CX
	JGE  tile
	VZEROUPPER
	RET
