#include "exceptions.h"

// The three vector lengths of an AVX-512 instruction.
#define ANY_Z "Z{128,256,}"
// The 128-bit and 256-bit forms of an AVX-512 instruction, each with its VEX form.
#define TO_VEX "<Z{128|,256|Y}>"

const NameRow x86_never_folded[] = {
    // With memory, the bit offset may reach beyond the operand.
    {"BT{,C,R,S}{16,32,64}rr"},
    // With a mask, a store keeps what was in memory rather than what was in the register.
    {"VCVTPS2PH" ANY_Z "rrk VMOV{APD,APS,UPD,UPS,DQA32,DQA64,DQU8,DQU16,DQU32,DQU64}" ANY_Z "mrk "
     "VPMOV{,S,US}{DB,DW,QB,QD,QW,WB}" ANY_Z "rrk"},
    {"VEXTRACT{F,I}{32x4Z256,32x4Z,32x8Z,64x2Z256,64x2Z,64x4Z}rrk", UNTIL(19)},
    {"VEXTRACT{F,I}{32X4Z256,32X4Z,32X8Z,64X2Z256,64X2Z,64X4Z}rrik", SINCE(20)},
    {"V{COMPRESSPD,COMPRESSPS,PCOMPRESSB,PCOMPRESSW,PCOMPRESSD,PCOMPRESSQ}" ANY_Z "rr{,k}"},
    {"V{BLENDMPD,BLENDMPS,PBLENDMB,PBLENDMW,PBLENDMD,PBLENDMQ}" ANY_Z "rrkz"},
    {"ARPL16rr CMPXCHG{8,16,32,64}rr {LLDT16,LMSW16,LTR,VERR,VERW}r {NOOP,UD1}{W,L,Q}r "
     "{POP,PUSH}{16,32,64}rmr VM{READ,WRITE}{32,64}rr {LAR,LSL}{16,32,64}rr MOV{S,Z}X16rr16 "
     "MMX_MOVQ64rr{,_REV}"},
    // The memory form cannot select an element of the source.
    {"{INSERTPS,VINSERTPS,VINSERTPSZ}rr", UNTIL(19)},
    {"{INSERTPS,VINSERTPS,VINSERTPSZ}rri", SINCE(20)},
    // The memory form suppresses faults.
    {"CFCMOV{16,32,64}rr_{REV,ND}", SINCE(19)},
    {0},
};

const NameRow x86_extra_folds[] = {
    {"ADD{8,16,32}<ri_DB|mi> ADD64<ri32_DB|mi32> ADD{8,16,32,64}<rr_DB|{mr,rm}> "
     "{,V}<MOVLHPSrr|MOVHPSrm> <VMOVLHPSZrr|VMOVHPSZ128rm> "
     "{,V}<MOVSDrr|MOVLPDrm> <VMOVSDZrr|VMOVLPDZ128rm> "
     "{,V}MOV<64toPQIrr|QI2PQIrm> VMOV<64toPQIZrr|QI2PQIZrm> "
     "{,V}MOV<64to|>SD<rr|rm_alt> VMOV<64to|>SDZ<rr|rm_alt>",
     .flags = FOLD_NO_REVERSE},
    {"MMX_MOV<D64to64rr|Q64rm> {,V}MOV<DI2|>SS<rr|rm_alt> VMOV<DI2|>SSZ<rr|rm_alt>"},
    {"MMX_MOV<D64from64rr|Q64mr> MMX_MOVD64<grr|mr> {,V}MOVSS<2DIrr|mr> VMOVSS<2DIZrr|Zmr>",
     .flags = FOLD_STORE},
    {"<{MOV64toSD,VMOV64toSD,VMOV64toSDZ}rr|MOV64mr> <{MOVDI2SS,VMOVDI2SS,VMOVDI2SSZ}rr|MOV32mr> "
     "{,V}MOVPQI<to64rr|2QImr> VMOVPQI<to64Zrr|2QIZmr> {,V}MOVSD<to64rr|mr> VMOVSD<to64Zrr|Zmr>",
     .flags = FOLD_STORE | FOLD_NO_REVERSE},
    {"PUSH{16,32,64}r<|mm> TAILJMP<r|m>{,64,64_REX}", .flags = FOLD_LOAD},
    {"TCRETURN<r|m>i{,64}", .flags = FOLD_LOAD | FOLD_NO_FORWARD},
    {0},
};

const NameRow x86_aligned_parts[] = {
    {"MOV{DQA,APS,APD,NTPS,NTPD,NTDQ}"},
    {"SHA1{MSG1,MSG2,NEXTE,RNDS4} SHA256{MSG1,MSG2,RNDS2}", UNTIL(18)},
    {0},
};

const NameRow x86_unaligned_parts[] = {{"MOV{DQU,UPS,UPD} PCMP{E,I}STR{M,I}"}, {0}};

const NameRow x86_never_compressed[] = {
    {"VCVTQQ2P{DZ128rr,SZ128rm,SZ128rr} VDBPSADBWZ{128,256}r{m,r}i VSCALEFPSZ{128,256}rm "
     "VP{MAXS,MAXU,MINS,MINU,MULL}QZ{128,256}r{m,r} VPSRAQZ{128,256}r{i,m,r}"},
    {"VMOVZPDILo2PDIZrr", SINCE(20)},
    {0},
};

const NameRow x86_extra_compressions[] = {
    // Most of these set W under EVEX alone.
    {"V{ADD,SUB,MUL,DIV,MIN,MINC,MAX,MAXC,AND,ANDN,OR,XOR,UNPCKH,UNPCKL}PD" TO_VEX "r{m,r} "
     "V{ADDSD,SUBSD,MULSD,DIVSD,MINSD,MAXSD,COMISD,UCOMISD,CVTSD2SS}<Z|>r{m,r}{,_Int} "
     "V{MINSS,MAXSS,MINCSD,MAXCSD}<Z|>r{m,r} "
     "VSQRTPD" TO_VEX "{m,r} VSQRTSD<Z|>{m,r}{,_Int} VSHUFPD" TO_VEX "r{m,r}i "
     "V{CVTPD2DQ,CVTPD2PS,CVTTPD2DQ,MOVDDUP}" TO_VEX "r{m,r} "
     "VP{ADDQ,SUBQ,MULDQ,MULUDQ,BROADCASTQ}" TO_VEX "r{m,r} "
     "VPUNPCK{H,L}QDQ" TO_VEX "r{m,r} VP{AND,ANDN,OR,XOR}<Q|>" TO_VEX "r{m,r} "
     "VPS{L,R}LQ" TO_VEX "r{i,m,r} VPERMILPD" TO_VEX "{mi,ri,rm,rr} "
     "VMOV{A,U}PD" TO_VEX "{mr,rm,rr} VMOVDQA<64|>" TO_VEX "{mr,rm,rr} "
     "VMOVDQU<{8,16,64}|>" TO_VEX "{mr,rm,rr} VMOVNTPD" TO_VEX "mr VMOV{H,L}PD<Z128|>{mr,rm} "
     "VMOVSD<Z|>{mr,rm,rm_alt,rr} VMOVPQI2QI<Z|>{mr,rr} VMOVQI2PQI<Z|>rm VMOVZPQILo2PQI<Z|>rr "
     "VBROADCASTSD<Z256|Y>r{m,r} VBROADCAST{F,I}<64X2Z|>128rm "
     "V<ALIGN{D,Q}Z128|PALIGNR>r{m,r}i"},
    {"V<SHUF|PERM2>{F,I}<{32X4,64X2}Z256|128>r{m,r}<i|> "
     "VEXTRACT{F,I}<64x2Z256|128>{m,r}r VINSERT{F,I}<64x2Z256|128>r{m,r}",
     UNTIL(19)},
    {"V<SHUF|PERM2>{F,I}<{32X4,64X2}Z256|128>r{m,r}i "
     "VEXTRACT{F,I}<64X2Z256|128>{m,r}ri VINSERT{F,I}<64X2Z256|128>r{m,r}i "
     "VMPSADBW" TO_VEX "r{m,r}i V<RNDSCALESDZr|ROUNDSD>{m,r}i{,_Int}",
     SINCE(20)},
    {"V<RNDSCALE|ROUND>PD" TO_VEX "<r|>{m,r}<i|> V<RNDSCALESDZ|ROUNDSD>{m,r}{,_Int}", UNTIL(18)},
    {"V<RNDSCALE|ROUND>PD" TO_VEX "<r|>{m,r}i", SINCE(19)},
    {"V<RNDSCALESDZ|ROUNDSD>{m,r}<|i>{,_Int}", ONLY(19)},
    {"SET<ZU|>CCm", SINCE(22)},
    {0},
};

const NameRow x86_compressed_despite_b[] = {{"SETZUCCm", SINCE(22)}, {0}};

const NameRow x86_compression_predicates[] = {
    {"HasAVX{NECONVERT,VNNI,IFMA}"},
    {"HasAVXVNNIINT{8,16}", SINCE(20)},
    {0},
};

// If its condition is false, CFCMOV clears the destination unless that is a new one.
const NameRow x86_keeps_new_destination[] = {{"CFCMOV{16,32,64}r{m,r}_ND"}, {0}};

const NameRow x86_extra_in_place_forms[] = {{"<MOVBE|BSWAP>{32,64}r<r|>"}, {0}};

const NameRow x86_extra_avx_forms[] = {{"<|V>{BLENDVPD,BLENDVPS,PBLENDVB}r{m,r}<0|r>"}, {0}};
