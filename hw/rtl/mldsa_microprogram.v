// Written by `python -m hw.microcode`. Edit hw/microcode/, not this file.
//
// The microprogram, as scheduled. C, S and A stand for control and the stream and
// arithmetic engines; ! marks an instruction that waits for the other engine.
module mldsa_microprogram (
    input  wire        clk,
    input  wire [ 9:0] address,
    output reg  [53:0] data
);
  (* rom_style = "block" *)
  reg [53:0] rom[0:1023];

  always @(posedge clk) data <= rom[address];

  initial begin : contents
    integer n;
    // zeroise:
    rom[  0] = 54'h08000000000800;  // C  wipe EVERYTHING
    rom[  1] = 54'h08000000000c00;  // C  end with DONE
    // done:
    rom[  2] = 54'h08000000000801;  // C  wipe SECRETS
    rom[  3] = 54'h08000000000c00;  // C  end with DONE
    // bad_message:
    rom[  4] = 54'h08000000000800;  // C  wipe EVERYTHING
    rom[  5] = 54'h08000000000c04;  // C  end with BAD_MESSAGE
    // bad_key:
    rom[  6] = 54'h08000000000800;  // C  wipe EVERYTHING
    rom[  7] = 54'h08000000000c06;  // C  end with BAD_KEY
    // give_up:
    rom[  8] = 54'h08000000000800;  // C  wipe EVERYTHING
    rom[  9] = 54'h08000000000c05;  // C  end with ROUND_LIMIT
    // keygen:
    rom[ 10] = 54'h10060008d00708;  // S  hash seed 0807
    rom[ 11] = 54'h100c0008000000;  // S  pk.rho = squeeze
    rom[ 12] = 54'h100c0010000d10;  // S  digest = squeeze
    rom[ 13] = 54'h100c0008000808;  // S  sk.K = squeeze
    rom[ 14] = 54'h10140008000800;  // S  sk.rho = pk.rho
    rom[ 15] = 54'h10227810d10000;  // S  s1[0] = expand DIGITS from digest, 0x0
    rom[ 16] = 54'h28001878000820;  // A! sk.s1[0] = PACK_S(s1[0])
    rom[ 17] = 54'h10227910d10001;  // S  s1[1] = expand DIGITS from digest, 0x1
    rom[ 18] = 54'h200000b8000020;  // A  s1^[0] = 1/256 * s1[0]
    rom[ 19] = 54'h20020200020020;  // A  s1^[0] = NTT(s1^[0])
    rom[ 20] = 54'h10227a10d10002;  // S  s1[2] = expand DIGITS from digest, 0x2
    rom[ 21] = 54'h10227b10d10003;  // S  s1[3] = expand DIGITS from digest, 0x3
    rom[ 22] = 54'h20001879000838;  // A  sk.s1[1] = PACK_S(s1[1])
    rom[ 23] = 54'h200000b9000021;  // A  s1^[1] = 1/256 * s1[1]
    rom[ 24] = 54'h10227c10d10004;  // S  s1[4] = expand DIGITS from digest, 0x4
    rom[ 25] = 54'h20020200061021;  // A  s1^[1] = NTT(s1^[1])
    rom[ 26] = 54'h10227d10d10005;  // S  s1[5] = expand DIGITS from digest, 0x5
    rom[ 27] = 54'h2000187a000850;  // A  sk.s1[2] = PACK_S(s1[2])
    rom[ 28] = 54'h10227e10d10006;  // S  s1[6] = expand DIGITS from digest, 0x6
    rom[ 29] = 54'h200000ba000022;  // A  s1^[2] = 1/256 * s1[2]
    rom[ 30] = 54'h200202000a2022;  // A  s1^[2] = NTT(s1^[2])
    rom[ 31] = 54'h10220008000000;  // S  A[0][0] = expand UNIFORM from pk.rho, 0x0
    rom[ 32] = 54'h2000187b000868;  // A  sk.s1[3] = PACK_S(s1[3])
    rom[ 33] = 54'h10220108000001;  // S  A[0][1] = expand UNIFORM from pk.rho, 0x1
    rom[ 34] = 54'h200000bb000023;  // A  s1^[3] = 1/256 * s1[3]
    rom[ 35] = 54'h200202000e3023;  // A  s1^[3] = NTT(s1^[3])
    rom[ 36] = 54'h10220208000002;  // S  A[0][2] = expand UNIFORM from pk.rho, 0x2
    rom[ 37] = 54'h10220308000003;  // S  A[0][3] = expand UNIFORM from pk.rho, 0x3
    rom[ 38] = 54'h2000187c000880;  // A  sk.s1[4] = PACK_S(s1[4])
    rom[ 39] = 54'h200000bc000024;  // A  s1^[4] = 1/256 * s1[4]
    rom[ 40] = 54'h20020200124024;  // A  s1^[4] = NTT(s1^[4])
    rom[ 41] = 54'h10220408000004;  // S  A[0][4] = expand UNIFORM from pk.rho, 0x4
    rom[ 42] = 54'h10220508000005;  // S  A[0][5] = expand UNIFORM from pk.rho, 0x5
    rom[ 43] = 54'h2000187d000898;  // A  sk.s1[5] = PACK_S(s1[5])
    rom[ 44] = 54'h200000bd000025;  // A  s1^[5] = 1/256 * s1[5]
    rom[ 45] = 54'h20020200165025;  // A  s1^[5] = NTT(s1^[5])
    rom[ 46] = 54'h10220608000006;  // S  A[0][6] = expand UNIFORM from pk.rho, 0x6
    rom[ 47] = 54'h10227f10d10007;  // S  s2[0] = expand DIGITS from digest, 0x7
    rom[ 48] = 54'h2000187e0008b0;  // A  sk.s1[6] = PACK_S(s1[6])
    rom[ 49] = 54'h200000be000026;  // A  s1^[6] = 1/256 * s1[6]
    rom[ 50] = 54'h200202001a6026;  // A  s1^[6] = NTT(s1^[6])
    rom[ 51] = 54'h10220708000100;  // S  A[1][0] = expand UNIFORM from pk.rho, 0x100
    rom[ 52] = 54'h10220808000101;  // S  A[1][1] = expand UNIFORM from pk.rho, 0x101
    rom[ 53] = 54'h20018000008008;  // A  As1[0] = A[0][0] * s1^[0] + ...
    rom[ 54] = 54'h10220908000102;  // S  A[1][2] = expand UNIFORM from pk.rho, 0x102
    rom[ 55] = 54'h10220a08000103;  // S  A[1][3] = expand UNIFORM from pk.rho, 0x103
    rom[ 56] = 54'h20028200208008;  // A  As1[0] = INVERSE_NTT(As1[0])
    rom[ 57] = 54'h10220b08000104;  // S  A[1][4] = expand UNIFORM from pk.rho, 0x104
    rom[ 58] = 54'h20002a7f008008;  // A  pk.t1[0] = PACK_T1(s2[0] + As1[0])
    rom[ 59] = 54'h10220c08000105;  // S  A[1][5] = expand UNIFORM from pk.rho, 0x105
    rom[ 60] = 54'h2000227f008988;  // A  sk.t0[0] = PACK_T0(s2[0] + As1[0])
    rom[ 61] = 54'h2000187f0008c8;  // A  sk.s2[0] = PACK_S(s2[0])
    rom[ 62] = 54'h10220d08000106;  // S  A[1][6] = expand UNIFORM from pk.rho, 0x106
    rom[ 63] = 54'h28018007009009;  // A! As1[1] = A[1][0] * s1^[0] + ...
    rom[ 64] = 54'h10227810d10008;  // S  s2[1] = expand DIGITS from digest, 0x8
    rom[ 65] = 54'h10220e08000200;  // S  A[2][0] = expand UNIFORM from pk.rho, 0x200
    rom[ 66] = 54'h10220f08000201;  // S  A[2][1] = expand UNIFORM from pk.rho, 0x201
    rom[ 67] = 54'h20028200249009;  // A  As1[1] = INVERSE_NTT(As1[1])
    rom[ 68] = 54'h10221008000202;  // S  A[2][2] = expand UNIFORM from pk.rho, 0x202
    rom[ 69] = 54'h20002a78009058;  // A  pk.t1[1] = PACK_T1(s2[1] + As1[1])
    rom[ 70] = 54'h10221108000203;  // S  A[2][3] = expand UNIFORM from pk.rho, 0x203
    rom[ 71] = 54'h200022780099f0;  // A  sk.t0[1] = PACK_T0(s2[1] + As1[1])
    rom[ 72] = 54'h200018780008e0;  // A  sk.s2[1] = PACK_S(s2[1])
    rom[ 73] = 54'h10221208000204;  // S  A[2][4] = expand UNIFORM from pk.rho, 0x204
    rom[ 74] = 54'h10221308000205;  // S  A[2][5] = expand UNIFORM from pk.rho, 0x205
    rom[ 75] = 54'h10221408000206;  // S  A[2][6] = expand UNIFORM from pk.rho, 0x206
    rom[ 76] = 54'h2801800e00a00a;  // A! As1[2] = A[2][0] * s1^[0] + ...
    rom[ 77] = 54'h10227910d10009;  // S  s2[2] = expand DIGITS from digest, 0x9
    rom[ 78] = 54'h10221508000300;  // S  A[3][0] = expand UNIFORM from pk.rho, 0x300
    rom[ 79] = 54'h10221608000301;  // S  A[3][1] = expand UNIFORM from pk.rho, 0x301
    rom[ 80] = 54'h2002820028a00a;  // A  As1[2] = INVERSE_NTT(As1[2])
    rom[ 81] = 54'h10221708000302;  // S  A[3][2] = expand UNIFORM from pk.rho, 0x302
    rom[ 82] = 54'h20002a7900a0a8;  // A  pk.t1[2] = PACK_T1(s2[2] + As1[2])
    rom[ 83] = 54'h10221808000303;  // S  A[3][3] = expand UNIFORM from pk.rho, 0x303
    rom[ 84] = 54'h2000227900aa58;  // A  sk.t0[2] = PACK_T0(s2[2] + As1[2])
    rom[ 85] = 54'h200018790008f8;  // A  sk.s2[2] = PACK_S(s2[2])
    rom[ 86] = 54'h10221908000304;  // S  A[3][4] = expand UNIFORM from pk.rho, 0x304
    rom[ 87] = 54'h10221a08000305;  // S  A[3][5] = expand UNIFORM from pk.rho, 0x305
    rom[ 88] = 54'h10221b08000306;  // S  A[3][6] = expand UNIFORM from pk.rho, 0x306
    rom[ 89] = 54'h2801801500b00b;  // A! As1[3] = A[3][0] * s1^[0] + ...
    rom[ 90] = 54'h10227a10d1000a;  // S  s2[3] = expand DIGITS from digest, 0xa
    rom[ 91] = 54'h10221c08000400;  // S  A[4][0] = expand UNIFORM from pk.rho, 0x400
    rom[ 92] = 54'h10221d08000401;  // S  A[4][1] = expand UNIFORM from pk.rho, 0x401
    rom[ 93] = 54'h200282002cb00b;  // A  As1[3] = INVERSE_NTT(As1[3])
    rom[ 94] = 54'h10221e08000402;  // S  A[4][2] = expand UNIFORM from pk.rho, 0x402
    rom[ 95] = 54'h20002a7a00b0f8;  // A  pk.t1[3] = PACK_T1(s2[3] + As1[3])
    rom[ 96] = 54'h10221f08000403;  // S  A[4][3] = expand UNIFORM from pk.rho, 0x403
    rom[ 97] = 54'h2000227a00bac0;  // A  sk.t0[3] = PACK_T0(s2[3] + As1[3])
    rom[ 98] = 54'h2000187a000910;  // A  sk.s2[3] = PACK_S(s2[3])
    rom[ 99] = 54'h10222008000404;  // S  A[4][4] = expand UNIFORM from pk.rho, 0x404
    rom[100] = 54'h10222108000405;  // S  A[4][5] = expand UNIFORM from pk.rho, 0x405
    rom[101] = 54'h10222208000406;  // S  A[4][6] = expand UNIFORM from pk.rho, 0x406
    rom[102] = 54'h2801801c00c00c;  // A! As1[4] = A[4][0] * s1^[0] + ...
    rom[103] = 54'h10227b10d1000b;  // S  s2[4] = expand DIGITS from digest, 0xb
    rom[104] = 54'h10222308000500;  // S  A[5][0] = expand UNIFORM from pk.rho, 0x500
    rom[105] = 54'h10222408000501;  // S  A[5][1] = expand UNIFORM from pk.rho, 0x501
    rom[106] = 54'h2002820030c00c;  // A  As1[4] = INVERSE_NTT(As1[4])
    rom[107] = 54'h10222508000502;  // S  A[5][2] = expand UNIFORM from pk.rho, 0x502
    rom[108] = 54'h20002a7b00c148;  // A  pk.t1[4] = PACK_T1(s2[4] + As1[4])
    rom[109] = 54'h10222608000503;  // S  A[5][3] = expand UNIFORM from pk.rho, 0x503
    rom[110] = 54'h2000227b00cb28;  // A  sk.t0[4] = PACK_T0(s2[4] + As1[4])
    rom[111] = 54'h2000187b000928;  // A  sk.s2[4] = PACK_S(s2[4])
    rom[112] = 54'h10222708000504;  // S  A[5][4] = expand UNIFORM from pk.rho, 0x504
    rom[113] = 54'h10222808000505;  // S  A[5][5] = expand UNIFORM from pk.rho, 0x505
    rom[114] = 54'h10222908000506;  // S  A[5][6] = expand UNIFORM from pk.rho, 0x506
    rom[115] = 54'h2801802300d00d;  // A! As1[5] = A[5][0] * s1^[0] + ...
    rom[116] = 54'h10227c10d1000c;  // S  s2[5] = expand DIGITS from digest, 0xc
    rom[117] = 54'h10222a08000600;  // S  A[6][0] = expand UNIFORM from pk.rho, 0x600
    rom[118] = 54'h10222b08000601;  // S  A[6][1] = expand UNIFORM from pk.rho, 0x601
    rom[119] = 54'h2002820034d00d;  // A  As1[5] = INVERSE_NTT(As1[5])
    rom[120] = 54'h10222c08000602;  // S  A[6][2] = expand UNIFORM from pk.rho, 0x602
    rom[121] = 54'h20002a7c00d198;  // A  pk.t1[5] = PACK_T1(s2[5] + As1[5])
    rom[122] = 54'h10222d08000603;  // S  A[6][3] = expand UNIFORM from pk.rho, 0x603
    rom[123] = 54'h2000227c00db90;  // A  sk.t0[5] = PACK_T0(s2[5] + As1[5])
    rom[124] = 54'h2000187c000940;  // A  sk.s2[5] = PACK_S(s2[5])
    rom[125] = 54'h10222e08000604;  // S  A[6][4] = expand UNIFORM from pk.rho, 0x604
    rom[126] = 54'h10222f08000605;  // S  A[6][5] = expand UNIFORM from pk.rho, 0x605
    rom[127] = 54'h10223008000606;  // S  A[6][6] = expand UNIFORM from pk.rho, 0x606
    rom[128] = 54'h2801802a00e00e;  // A! As1[6] = A[6][0] * s1^[0] + ...
    rom[129] = 54'h10227d10d1000d;  // S  s2[6] = expand DIGITS from digest, 0xd
    rom[130] = 54'h10223108000700;  // S  A[7][0] = expand UNIFORM from pk.rho, 0x700
    rom[131] = 54'h10223208000701;  // S  A[7][1] = expand UNIFORM from pk.rho, 0x701
    rom[132] = 54'h2002820038e00e;  // A  As1[6] = INVERSE_NTT(As1[6])
    rom[133] = 54'h10223308000702;  // S  A[7][2] = expand UNIFORM from pk.rho, 0x702
    rom[134] = 54'h20002a7d00e1e8;  // A  pk.t1[6] = PACK_T1(s2[6] + As1[6])
    rom[135] = 54'h10223408000703;  // S  A[7][3] = expand UNIFORM from pk.rho, 0x703
    rom[136] = 54'h2000227d00ebf8;  // A  sk.t0[6] = PACK_T0(s2[6] + As1[6])
    rom[137] = 54'h2000187d000958;  // A  sk.s2[6] = PACK_S(s2[6])
    rom[138] = 54'h10223508000704;  // S  A[7][4] = expand UNIFORM from pk.rho, 0x704
    rom[139] = 54'h10223608000705;  // S  A[7][5] = expand UNIFORM from pk.rho, 0x705
    rom[140] = 54'h10223708000706;  // S  A[7][6] = expand UNIFORM from pk.rho, 0x706
    rom[141] = 54'h2801803100f00f;  // A! As1[7] = A[7][0] * s1^[0] + ...
    rom[142] = 54'h10227e10d1000e;  // S  s2[7] = expand DIGITS from digest, 0xe
    rom[143] = 54'h10020008000000;  // S  hash pk.rho
    rom[144] = 54'h10000050008000;  // S  and hash pk.t1[0]
    rom[145] = 54'h10000050058000;  // S  and hash pk.t1[1]
    rom[146] = 54'h100000500a8000;  // S  and hash pk.t1[2]
    rom[147] = 54'h100000500f8000;  // S  and hash pk.t1[3]
    rom[148] = 54'h200282003cf00f;  // A  As1[7] = INVERSE_NTT(As1[7])
    rom[149] = 54'h10000050148000;  // S  and hash pk.t1[4]
    rom[150] = 54'h10000050198000;  // S  and hash pk.t1[5]
    rom[151] = 54'h100000501e8000;  // S  and hash pk.t1[6]
    rom[152] = 54'h20002a7e00f238;  // A  pk.t1[7] = PACK_T1(s2[7] + As1[7])
    rom[153] = 54'h2000227e00fc60;  // A  sk.t0[7] = PACK_T0(s2[7] + As1[7])
    rom[154] = 54'h10000050238000;  // S  and hash pk.t1[7]
    rom[155] = 54'h2000187e000970;  // A  sk.s2[7] = PACK_S(s2[7])
    rom[156] = 54'h180c0010000810;  // S! sk.tr = squeeze
    rom[157] = 54'h094000000000a1;  // C  jump to sign if FROM_SEED
    rom[158] = 54'h0e000000000002;  // C  jump to done unless EXPORT_KEY
    rom[159] = 54'h08000000000802;  // C  wipe SECRETS_BUT_KEY
    rom[160] = 54'h08000000000c01;  // C  end with EXPORTED
    // sign:
    rom[161] = 54'h15820010810000;  // S  hash sk.tr unless EXTERNAL_MU
    rom[162] = 54'h15880000000000;  // S  and hash M' unless EXTERNAL_MU
    rom[163] = 54'h158c00100002c0;  // S  mu = squeeze unless EXTERNAL_MU
    rom[164] = 54'h08c00000000004;  // C  jump to bad_message if BAD_MESSAGE
    rom[165] = 54'h15dc0008000d08;  // S  rnd = 0 unless HEDGED
    rom[166] = 54'h1024f8008c8000;  // S  s2[0] = unpack sk.s2[0]
    rom[167] = 54'h280000f8000000;  // A! s^[0] = -2^10 * s2[0]
    rom[168] = 54'h1024f900820000;  // S  s1[0] = unpack sk.s1[0]
    rom[169] = 54'h28000279000000;  // A! s^[0] = s1[0] + s^[0]
    rom[170] = 54'h1024fa008e0000;  // S  s2[1] = unpack sk.s2[1]
    rom[171] = 54'h254000b9000038;  // A  s1^[0] = 1/256 * s1[0] unless FROM_SEED
    rom[172] = 54'h1024fb00838000;  // S  s1[1] = unpack sk.s1[1]
    rom[173] = 54'h25420200638038;  // A  s1^[0] = NTT(s1^[0]) unless FROM_SEED
    rom[174] = 54'h1024fc008f8000;  // S  s2[2] = unpack sk.s2[2]
    rom[175] = 54'h1024fd00850000;  // S  s1[2] = unpack sk.s1[2]
    rom[176] = 54'h20020200000000;  // A  s^[0] = NTT(s^[0])
    rom[177] = 54'h1024fe00910000;  // S  s2[3] = unpack sk.s2[3]
    rom[178] = 54'h1024ff00868000;  // S  s1[3] = unpack sk.s1[3]
    rom[179] = 54'h200000fa000001;  // A  s^[1] = -2^10 * s2[1]
    rom[180] = 54'h2000027b001001;  // A  s^[1] = s1[1] + s^[1]
    rom[181] = 54'h1024f800928000;  // S  s2[4] = unpack sk.s2[4]
    rom[182] = 54'h254000bb000039;  // A  s1^[1] = 1/256 * s1[1] unless FROM_SEED
    rom[183] = 54'h25420200679039;  // A  s1^[1] = NTT(s1^[1]) unless FROM_SEED
    rom[184] = 54'h1024f900880000;  // S  s1[4] = unpack sk.s1[4]
    rom[185] = 54'h1024fa00940000;  // S  s2[5] = unpack sk.s2[5]
    rom[186] = 54'h20020200041001;  // A  s^[1] = NTT(s^[1])
    rom[187] = 54'h1024fb00898000;  // S  s1[5] = unpack sk.s1[5]
    rom[188] = 54'h15620008800000;  // S  A[0][0] = expand UNIFORM from sk.rho, 0x0 unless FROM_SEED
    rom[189] = 54'h200000fc000002;  // A  s^[2] = -2^10 * s2[2]
    rom[190] = 54'h2000027d002002;  // A  s^[2] = s1[2] + s^[2]
    rom[191] = 54'h1024fc00958000;  // S  s2[6] = unpack sk.s2[6]
    rom[192] = 54'h254000bd00003a;  // A  s1^[2] = 1/256 * s1[2] unless FROM_SEED
    rom[193] = 54'h254202006ba03a;  // A  s1^[2] = NTT(s1^[2]) unless FROM_SEED
    rom[194] = 54'h1024fd008b0000;  // S  s1[6] = unpack sk.s1[6]
    rom[195] = 54'h15620108800001;  // S  A[0][1] = expand UNIFORM from sk.rho, 0x1 unless FROM_SEED
    rom[196] = 54'h20020200082002;  // A  s^[2] = NTT(s^[2])
    rom[197] = 54'h15620208800002;  // S  A[0][2] = expand UNIFORM from sk.rho, 0x2 unless FROM_SEED
    rom[198] = 54'h200000fe000003;  // A  s^[3] = -2^10 * s2[3]
    rom[199] = 54'h15620308800003;  // S  A[0][3] = expand UNIFORM from sk.rho, 0x3 unless FROM_SEED
    rom[200] = 54'h2000027f003003;  // A  s^[3] = s1[3] + s^[3]
    rom[201] = 54'h254000bf00003b;  // A  s1^[3] = 1/256 * s1[3] unless FROM_SEED
    rom[202] = 54'h254202006fb03b;  // A  s1^[3] = NTT(s1^[3]) unless FROM_SEED
    rom[203] = 54'h1024fe00970000;  // S  s2[7] = unpack sk.s2[7]
    rom[204] = 54'h15620408800004;  // S  A[0][4] = expand UNIFORM from sk.rho, 0x4 unless FROM_SEED
    rom[205] = 54'h200202000c3003;  // A  s^[3] = NTT(s^[3])
    rom[206] = 54'h15620508800005;  // S  A[0][5] = expand UNIFORM from sk.rho, 0x5 unless FROM_SEED
    rom[207] = 54'h200000f8000004;  // A  s^[4] = -2^10 * s2[4]
    rom[208] = 54'h15620608800006;  // S  A[0][6] = expand UNIFORM from sk.rho, 0x6 unless FROM_SEED
    rom[209] = 54'h20000279004004;  // A  s^[4] = s1[4] + s^[4]
    rom[210] = 54'h254000b900003c;  // A  s1^[4] = 1/256 * s1[4] unless FROM_SEED
    rom[211] = 54'h15620708800100;  // S  A[1][0] = expand UNIFORM from sk.rho, 0x100 unless FROM_SEED
    rom[212] = 54'h2542020073c03c;  // A  s1^[4] = NTT(s1^[4]) unless FROM_SEED
    rom[213] = 54'h15620808800101;  // S  A[1][1] = expand UNIFORM from sk.rho, 0x101 unless FROM_SEED
    rom[214] = 54'h20020200104004;  // A  s^[4] = NTT(s^[4])
    rom[215] = 54'h15620908800102;  // S  A[1][2] = expand UNIFORM from sk.rho, 0x102 unless FROM_SEED
    rom[216] = 54'h200000fa000005;  // A  s^[5] = -2^10 * s2[5]
    rom[217] = 54'h15620a08800103;  // S  A[1][3] = expand UNIFORM from sk.rho, 0x103 unless FROM_SEED
    rom[218] = 54'h2000027b005005;  // A  s^[5] = s1[5] + s^[5]
    rom[219] = 54'h254000bb00003d;  // A  s1^[5] = 1/256 * s1[5] unless FROM_SEED
    rom[220] = 54'h2542020077d03d;  // A  s1^[5] = NTT(s1^[5]) unless FROM_SEED
    rom[221] = 54'h15620b08800104;  // S  A[1][4] = expand UNIFORM from sk.rho, 0x104 unless FROM_SEED
    rom[222] = 54'h15620c08800105;  // S  A[1][5] = expand UNIFORM from sk.rho, 0x105 unless FROM_SEED
    rom[223] = 54'h20020200145005;  // A  s^[5] = NTT(s^[5])
    rom[224] = 54'h15620d08800106;  // S  A[1][6] = expand UNIFORM from sk.rho, 0x106 unless FROM_SEED
    rom[225] = 54'h200000fc000006;  // A  s^[6] = -2^10 * s2[6]
    rom[226] = 54'h2000027d006006;  // A  s^[6] = s1[6] + s^[6]
    rom[227] = 54'h15620e08800200;  // S  A[2][0] = expand UNIFORM from sk.rho, 0x200 unless FROM_SEED
    rom[228] = 54'h254000bd00003e;  // A  s1^[6] = 1/256 * s1[6] unless FROM_SEED
    rom[229] = 54'h254202007be03e;  // A  s1^[6] = NTT(s1^[6]) unless FROM_SEED
    rom[230] = 54'h15620f08800201;  // S  A[2][1] = expand UNIFORM from sk.rho, 0x201 unless FROM_SEED
    rom[231] = 54'h20020200186006;  // A  s^[6] = NTT(s^[6])
    rom[232] = 54'h15621008800202;  // S  A[2][2] = expand UNIFORM from sk.rho, 0x202 unless FROM_SEED
    rom[233] = 54'h15621108800203;  // S  A[2][3] = expand UNIFORM from sk.rho, 0x203 unless FROM_SEED
    rom[234] = 54'h200000fe000007;  // A  s^[7] = -2^10 * s2[7]
    rom[235] = 54'h200202001c7007;  // A  s^[7] = NTT(s^[7])
    rom[236] = 54'h15621208800204;  // S  A[2][4] = expand UNIFORM from sk.rho, 0x204 unless FROM_SEED
    rom[237] = 54'h25418000610010;  // A  As1[0] = A[0][0] * s1^[0] + ... unless FROM_SEED
    rom[238] = 54'h15621308800205;  // S  A[2][5] = expand UNIFORM from sk.rho, 0x205 unless FROM_SEED
    rom[239] = 54'h15621408800206;  // S  A[2][6] = expand UNIFORM from sk.rho, 0x206 unless FROM_SEED
    rom[240] = 54'h15621508800300;  // S  A[3][0] = expand UNIFORM from sk.rho, 0x300 unless FROM_SEED
    rom[241] = 54'h25428200410010;  // A  As1[0] = INVERSE_NTT(As1[0]) unless FROM_SEED
    rom[242] = 54'h15621608800301;  // S  A[3][1] = expand UNIFORM from sk.rho, 0x301 unless FROM_SEED
    rom[243] = 54'h15621708800302;  // S  A[3][2] = expand UNIFORM from sk.rho, 0x302 unless FROM_SEED
    rom[244] = 54'h15621808800303;  // S  A[3][3] = expand UNIFORM from sk.rho, 0x303 unless FROM_SEED
    rom[245] = 54'h15621908800304;  // S  A[3][4] = expand UNIFORM from sk.rho, 0x304 unless FROM_SEED
    rom[246] = 54'h15621a08800305;  // S  A[3][5] = expand UNIFORM from sk.rho, 0x305 unless FROM_SEED
    rom[247] = 54'h15621b08800306;  // S  A[3][6] = expand UNIFORM from sk.rho, 0x306 unless FROM_SEED
    rom[248] = 54'h1564ff008c8000;  // S  s2[0] = unpack sk.s2[0] unless FROM_SEED
    rom[249] = 54'h2d40227f010d20;  // A! check.t0 = PACK_T0(s2[0] + As1[0]) unless FROM_SEED
    rom[250] = 54'h10253800988000;  // S  t0[0] = unpack sk.t0[0]
    rom[251] = 54'h1d420068d20000;  // S! hash check.t0 unless FROM_SEED
    rom[252] = 54'h20000078000008;  // A  t0^[0] = t0[0]
    rom[253] = 54'h20020200208008;  // A  t0^[0] = NTT(t0^[0])
    rom[254] = 54'h154c0008000d88;  // S  check.hash = squeeze unless FROM_SEED
    rom[255] = 54'h15420068988000;  // S  hash sk.t0[0] unless FROM_SEED
    rom[256] = 54'h15500008d88d90;  // S  check.key_hash = squeeze, compared with check.hash unless FROM_SEED
    rom[257] = 54'h102539009f0000;  // S  t0[1] = unpack sk.t0[1]
    rom[258] = 54'h28000079000009;  // A! t0^[1] = t0[1]
    rom[259] = 54'h10253a00a58000;  // S  t0[2] = unpack sk.t0[2]
    rom[260] = 54'h20020200249009;  // A  t0^[1] = NTT(t0^[1])
    rom[261] = 54'h10253b00ac0000;  // S  t0[3] = unpack sk.t0[3]
    rom[262] = 54'h10253c00b28000;  // S  t0[4] = unpack sk.t0[4]
    rom[263] = 54'h2000007a00000a;  // A  t0^[2] = t0[2]
    rom[264] = 54'h10253d00b90000;  // S  t0[5] = unpack sk.t0[5]
    rom[265] = 54'h2002020028a00a;  // A  t0^[2] = NTT(t0^[2])
    rom[266] = 54'h10253e00bf8000;  // S  t0[6] = unpack sk.t0[6]
    rom[267] = 54'h10253f00c60000;  // S  t0[7] = unpack sk.t0[7]
    rom[268] = 54'h2000007b00000b;  // A  t0^[3] = t0[3]
    rom[269] = 54'h200202002cb00b;  // A  t0^[3] = NTT(t0^[3])
    rom[270] = 54'h2000007c00000c;  // A  t0^[4] = t0[4]
    rom[271] = 54'h2002020030c00c;  // A  t0^[4] = NTT(t0^[4])
    rom[272] = 54'h2000007d00000d;  // A  t0^[5] = t0[5]
    rom[273] = 54'h2002020034d00d;  // A  t0^[5] = NTT(t0^[5])
    rom[274] = 54'h2000007e00000e;  // A  t0^[6] = t0[6]
    rom[275] = 54'h2002020038e00e;  // A  t0^[6] = NTT(t0^[6])
    rom[276] = 54'h2800007f00000f;  // A! t0^[7] = t0[7]
    rom[277] = 54'h200202003cf00f;  // A  t0^[7] = NTT(t0^[7])
    rom[278] = 54'h08800000000006;  // C  jump to bad_key if MISMATCHED
    rom[279] = 54'h08000000000400;  // C  next round
    rom[280] = 54'h10020008808000;  // S  hash sk.K
    rom[281] = 54'h10000008d08000;  // S  and hash rnd
    rom[282] = 54'h100000102c0000;  // S  and hash mu
    rom[283] = 54'h100c0010000d10;  // S  digest = squeeze
    rom[284] = 54'h1023b810d10000;  // S  y[0] = expand Z from digest, 0x0
    rom[285] = 54'h280000b8000038;  // A! y^[0] = 1/256 * y[0]
    rom[286] = 54'h1023b910d10001;  // S  y[1] = expand Z from digest, 0x1
    rom[287] = 54'h20020200638038;  // A  y^[0] = NTT(y^[0])
    rom[288] = 54'h1023ba10d10002;  // S  y[2] = expand Z from digest, 0x2
    rom[289] = 54'h200000b9000039;  // A  y^[1] = 1/256 * y[1]
    rom[290] = 54'h1023bb10d10003;  // S  y[3] = expand Z from digest, 0x3
    rom[291] = 54'h20020200679039;  // A  y^[1] = NTT(y^[1])
    rom[292] = 54'h1023bc10d10004;  // S  y[4] = expand Z from digest, 0x4
    rom[293] = 54'h200000ba00003a;  // A  y^[2] = 1/256 * y[2]
    rom[294] = 54'h200202006ba03a;  // A  y^[2] = NTT(y^[2])
    rom[295] = 54'h1023bd10d10005;  // S  y[5] = expand Z from digest, 0x5
    rom[296] = 54'h200000bb00003b;  // A  y^[3] = 1/256 * y[3]
    rom[297] = 54'h1023be10d10006;  // S  y[6] = expand Z from digest, 0x6
    rom[298] = 54'h200202006fb03b;  // A  y^[3] = NTT(y^[3])
    rom[299] = 54'h15621c08800400;  // S  A[4][0] = expand UNIFORM from sk.rho, 0x400 unless FROM_SEED
    rom[300] = 54'h200000bc00003c;  // A  y^[4] = 1/256 * y[4]
    rom[301] = 54'h15621d08800401;  // S  A[4][1] = expand UNIFORM from sk.rho, 0x401 unless FROM_SEED
    rom[302] = 54'h2002020073c03c;  // A  y^[4] = NTT(y^[4])
    rom[303] = 54'h15621e08800402;  // S  A[4][2] = expand UNIFORM from sk.rho, 0x402 unless FROM_SEED
    rom[304] = 54'h200000bd00003d;  // A  y^[5] = 1/256 * y[5]
    rom[305] = 54'h2002020077d03d;  // A  y^[5] = NTT(y^[5])
    rom[306] = 54'h15621f08800403;  // S  A[4][3] = expand UNIFORM from sk.rho, 0x403 unless FROM_SEED
    rom[307] = 54'h15622008800404;  // S  A[4][4] = expand UNIFORM from sk.rho, 0x404 unless FROM_SEED
    rom[308] = 54'h200000be00003e;  // A  y^[6] = 1/256 * y[6]
    rom[309] = 54'h200202007be03e;  // A  y^[6] = NTT(y^[6])
    rom[310] = 54'h15622108800405;  // S  A[4][5] = expand UNIFORM from sk.rho, 0x405 unless FROM_SEED
    rom[311] = 54'h20018000610010;  // A  w[0] = A[0][0] * y^[0] + ...
    rom[312] = 54'h15622208800406;  // S  A[4][6] = expand UNIFORM from sk.rho, 0x406 unless FROM_SEED
    rom[313] = 54'h15622308800500;  // S  A[5][0] = expand UNIFORM from sk.rho, 0x500 unless FROM_SEED
    rom[314] = 54'h15622408800501;  // S  A[5][1] = expand UNIFORM from sk.rho, 0x501 unless FROM_SEED
    rom[315] = 54'h20028200410010;  // A  w[0] = INVERSE_NTT(w[0])
    rom[316] = 54'h15622508800502;  // S  A[5][2] = expand UNIFORM from sk.rho, 0x502 unless FROM_SEED
    rom[317] = 54'h2000b840420e00;  // A  w1[0] = PACK_W1(w[0])
    rom[318] = 54'h20018007611011;  // A  w[1] = A[1][0] * y^[0] + ...
    rom[319] = 54'h15622608800503;  // S  A[5][3] = expand UNIFORM from sk.rho, 0x503 unless FROM_SEED
    rom[320] = 54'h15622708800504;  // S  A[5][4] = expand UNIFORM from sk.rho, 0x504 unless FROM_SEED
    rom[321] = 54'h15622808800505;  // S  A[5][5] = expand UNIFORM from sk.rho, 0x505 unless FROM_SEED
    rom[322] = 54'h20028200451011;  // A  w[1] = INVERSE_NTT(w[1])
    rom[323] = 54'h15622908800506;  // S  A[5][6] = expand UNIFORM from sk.rho, 0x506 unless FROM_SEED
    rom[324] = 54'h2000b840460e20;  // A  w1[1] = PACK_W1(w[1])
    rom[325] = 54'h2001800e612012;  // A  w[2] = A[2][0] * y^[0] + ...
    rom[326] = 54'h15622a08800600;  // S  A[6][0] = expand UNIFORM from sk.rho, 0x600 unless FROM_SEED
    rom[327] = 54'h15622b08800601;  // S  A[6][1] = expand UNIFORM from sk.rho, 0x601 unless FROM_SEED
    rom[328] = 54'h15622c08800602;  // S  A[6][2] = expand UNIFORM from sk.rho, 0x602 unless FROM_SEED
    rom[329] = 54'h20028200492012;  // A  w[2] = INVERSE_NTT(w[2])
    rom[330] = 54'h15622d08800603;  // S  A[6][3] = expand UNIFORM from sk.rho, 0x603 unless FROM_SEED
    rom[331] = 54'h2000b8404a0e40;  // A  w1[2] = PACK_W1(w[2])
    rom[332] = 54'h20018015613013;  // A  w[3] = A[3][0] * y^[0] + ...
    rom[333] = 54'h15622e08800604;  // S  A[6][4] = expand UNIFORM from sk.rho, 0x604 unless FROM_SEED
    rom[334] = 54'h15622f08800605;  // S  A[6][5] = expand UNIFORM from sk.rho, 0x605 unless FROM_SEED
    rom[335] = 54'h15623008800606;  // S  A[6][6] = expand UNIFORM from sk.rho, 0x606 unless FROM_SEED
    rom[336] = 54'h200282004d3013;  // A  w[3] = INVERSE_NTT(w[3])
    rom[337] = 54'h15623108800700;  // S  A[7][0] = expand UNIFORM from sk.rho, 0x700 unless FROM_SEED
    rom[338] = 54'h2000b8404e0e60;  // A  w1[3] = PACK_W1(w[3])
    rom[339] = 54'h2001801c614014;  // A  w[4] = A[4][0] * y^[0] + ...
    rom[340] = 54'h15623208800701;  // S  A[7][1] = expand UNIFORM from sk.rho, 0x701 unless FROM_SEED
    rom[341] = 54'h15623308800702;  // S  A[7][2] = expand UNIFORM from sk.rho, 0x702 unless FROM_SEED
    rom[342] = 54'h15623408800703;  // S  A[7][3] = expand UNIFORM from sk.rho, 0x703 unless FROM_SEED
    rom[343] = 54'h20028200514014;  // A  w[4] = INVERSE_NTT(w[4])
    rom[344] = 54'h15623508800704;  // S  A[7][4] = expand UNIFORM from sk.rho, 0x704 unless FROM_SEED
    rom[345] = 54'h2000b840520e80;  // A  w1[4] = PACK_W1(w[4])
    rom[346] = 54'h20018023615015;  // A  w[5] = A[5][0] * y^[0] + ...
    rom[347] = 54'h15623608800705;  // S  A[7][5] = expand UNIFORM from sk.rho, 0x705 unless FROM_SEED
    rom[348] = 54'h15623708800706;  // S  A[7][6] = expand UNIFORM from sk.rho, 0x706 unless FROM_SEED
    rom[349] = 54'h20028200555015;  // A  w[5] = INVERSE_NTT(w[5])
    rom[350] = 54'h101c0015000770;  // S  sig.h = 0
    rom[351] = 54'h100200102c0000;  // S  hash mu
    rom[352] = 54'h10000020e00000;  // S  and hash w1[0]
    rom[353] = 54'h10000020e20000;  // S  and hash w1[1]
    rom[354] = 54'h10000020e40000;  // S  and hash w1[2]
    rom[355] = 54'h10000020e60000;  // S  and hash w1[3]
    rom[356] = 54'h10000020e80000;  // S  and hash w1[4]
    rom[357] = 54'h2000b840560ea0;  // A  w1[5] = PACK_W1(w[5])
    rom[358] = 54'h2001802a616016;  // A  w[6] = A[6][0] * y^[0] + ...
    rom[359] = 54'h10000020ea0000;  // S  and hash w1[5]
    rom[360] = 54'h20028200596016;  // A  w[6] = INVERSE_NTT(w[6])
    rom[361] = 54'h2000b8405a0ec0;  // A  w1[6] = PACK_W1(w[6])
    rom[362] = 54'h20018031617017;  // A  w[7] = A[7][0] * y^[0] + ...
    rom[363] = 54'h10000020ec0000;  // S  and hash w1[6]
    rom[364] = 54'h200282005d7017;  // A  w[7] = INVERSE_NTT(w[7])
    rom[365] = 54'h2000b8405e0ee0;  // A  w1[7] = PACK_W1(w[7])
    rom[366] = 54'h18000020ee0000;  // S! and hash w1[7]
    rom[367] = 54'h100c0010000300;  // S  sig.ctilde = squeeze
    rom[368] = 54'h1022bf10300000;  // S  c = expand BALL from sig.ctilde, 0x0
    rom[369] = 54'h280000bf00003f;  // A! c^ = 1/256 * c
    rom[370] = 54'h200202007ff03f;  // A  c^ = NTT(c^)
    // respond:
    rom[371] = 54'h2001000003f038;  // A  cs = c^ * s^[0]
    rom[372] = 54'h20028200638038;  // A  cs = INVERSE_NTT(cs)
    rom[373] = 54'h20008e40438010;  // A  w[0] = CHECK_R0(w[0] + HIGH_DIGIT(cs))
    rom[374] = 54'h20003478038310;  // A  sig.z[0] = PACK_Z(y[0] + LOW_DIGIT(cs))
    rom[375] = 54'h084000000001b3;  // C  jump to rejected if REJECTED
    rom[376] = 54'h2001000007f038;  // A  cs = c^ * s^[1]
    rom[377] = 54'h20028200638038;  // A  cs = INVERSE_NTT(cs)
    rom[378] = 54'h20008e40478011;  // A  w[1] = CHECK_R0(w[1] + HIGH_DIGIT(cs))
    rom[379] = 54'h200034790383b0;  // A  sig.z[1] = PACK_Z(y[1] + LOW_DIGIT(cs))
    rom[380] = 54'h084000000001b3;  // C  jump to rejected if REJECTED
    rom[381] = 54'h200100000bf038;  // A  cs = c^ * s^[2]
    rom[382] = 54'h20028200638038;  // A  cs = INVERSE_NTT(cs)
    rom[383] = 54'h20008e404b8012;  // A  w[2] = CHECK_R0(w[2] + HIGH_DIGIT(cs))
    rom[384] = 54'h2000347a038450;  // A  sig.z[2] = PACK_Z(y[2] + LOW_DIGIT(cs))
    rom[385] = 54'h084000000001b3;  // C  jump to rejected if REJECTED
    rom[386] = 54'h200100000ff038;  // A  cs = c^ * s^[3]
    rom[387] = 54'h20028200638038;  // A  cs = INVERSE_NTT(cs)
    rom[388] = 54'h20008e404f8013;  // A  w[3] = CHECK_R0(w[3] + HIGH_DIGIT(cs))
    rom[389] = 54'h2000347b0384f0;  // A  sig.z[3] = PACK_Z(y[3] + LOW_DIGIT(cs))
    rom[390] = 54'h084000000001b3;  // C  jump to rejected if REJECTED
    rom[391] = 54'h2001000013f038;  // A  cs = c^ * s^[4]
    rom[392] = 54'h20028200638038;  // A  cs = INVERSE_NTT(cs)
    rom[393] = 54'h20008e40538014;  // A  w[4] = CHECK_R0(w[4] + HIGH_DIGIT(cs))
    rom[394] = 54'h2000347c038590;  // A  sig.z[4] = PACK_Z(y[4] + LOW_DIGIT(cs))
    rom[395] = 54'h084000000001b3;  // C  jump to rejected if REJECTED
    rom[396] = 54'h2001000017f038;  // A  cs = c^ * s^[5]
    rom[397] = 54'h20028200638038;  // A  cs = INVERSE_NTT(cs)
    rom[398] = 54'h20008e40578015;  // A  w[5] = CHECK_R0(w[5] + HIGH_DIGIT(cs))
    rom[399] = 54'h2000347d038630;  // A  sig.z[5] = PACK_Z(y[5] + LOW_DIGIT(cs))
    rom[400] = 54'h084000000001b3;  // C  jump to rejected if REJECTED
    rom[401] = 54'h200100001bf038;  // A  cs = c^ * s^[6]
    rom[402] = 54'h20028200638038;  // A  cs = INVERSE_NTT(cs)
    rom[403] = 54'h20008e405b8016;  // A  w[6] = CHECK_R0(w[6] + HIGH_DIGIT(cs))
    rom[404] = 54'h2000347e0386d0;  // A  sig.z[6] = PACK_Z(y[6] + LOW_DIGIT(cs))
    rom[405] = 54'h084000000001b3;  // C  jump to rejected if REJECTED
    rom[406] = 54'h200100001ff038;  // A  cs = c^ * s^[7]
    rom[407] = 54'h20028200638038;  // A  cs = INVERSE_NTT(cs)
    rom[408] = 54'h20008e405f8017;  // A  w[7] = CHECK_R0(w[7] + HIGH_DIGIT(cs))
    rom[409] = 54'h084000000001b3;  // C  jump to rejected if REJECTED
    rom[410] = 54'h2001000023f038;  // A  ct0 = c^ * t0^[0]
    rom[411] = 54'h20028200638038;  // A  ct0 = INVERSE_NTT(ct0)
    rom[412] = 54'h2000ca40610770;  // A  sig.h = MAKE_HINT(ct0 + w[0])
    rom[413] = 54'h2001000027f038;  // A  ct0 = c^ * t0^[1]
    rom[414] = 54'h20028200638038;  // A  ct0 = INVERSE_NTT(ct0)
    rom[415] = 54'h2000ca40611770;  // A  sig.h = MAKE_HINT(ct0 + w[1])
    rom[416] = 54'h200100002bf038;  // A  ct0 = c^ * t0^[2]
    rom[417] = 54'h20028200638038;  // A  ct0 = INVERSE_NTT(ct0)
    rom[418] = 54'h2000ca40612770;  // A  sig.h = MAKE_HINT(ct0 + w[2])
    rom[419] = 54'h200100002ff038;  // A  ct0 = c^ * t0^[3]
    rom[420] = 54'h20028200638038;  // A  ct0 = INVERSE_NTT(ct0)
    rom[421] = 54'h2000ca40613770;  // A  sig.h = MAKE_HINT(ct0 + w[3])
    rom[422] = 54'h2001000033f038;  // A  ct0 = c^ * t0^[4]
    rom[423] = 54'h20028200638038;  // A  ct0 = INVERSE_NTT(ct0)
    rom[424] = 54'h2000ca40614770;  // A  sig.h = MAKE_HINT(ct0 + w[4])
    rom[425] = 54'h2001000037f038;  // A  ct0 = c^ * t0^[5]
    rom[426] = 54'h20028200638038;  // A  ct0 = INVERSE_NTT(ct0)
    rom[427] = 54'h2000ca40615770;  // A  sig.h = MAKE_HINT(ct0 + w[5])
    rom[428] = 54'h200100003bf038;  // A  ct0 = c^ * t0^[6]
    rom[429] = 54'h20028200638038;  // A  ct0 = INVERSE_NTT(ct0)
    rom[430] = 54'h2000ca40616770;  // A  sig.h = MAKE_HINT(ct0 + w[6])
    rom[431] = 54'h200100003ff038;  // A  ct0 = c^ * t0^[7]
    rom[432] = 54'h20028200638038;  // A  ct0 = INVERSE_NTT(ct0)
    rom[433] = 54'h2000ca40617770;  // A  sig.h = MAKE_HINT(ct0 + w[7])
    rom[434] = 54'h0c400000000002;  // C  jump to done unless REJECTED
    // rejected:
    rom[435] = 54'h09000000000008;  // C  jump to give_up if LAST_ROUND
    rom[436] = 54'h08000000000400;  // C  next round
    rom[437] = 54'h1023b810d10000;  // S  y[0] = expand Z from digest, 0x0
    rom[438] = 54'h280000b8000038;  // A! y^[0] = 1/256 * y[0]
    rom[439] = 54'h1023b910d10001;  // S  y[1] = expand Z from digest, 0x1
    rom[440] = 54'h20020200638038;  // A  y^[0] = NTT(y^[0])
    rom[441] = 54'h1023ba10d10002;  // S  y[2] = expand Z from digest, 0x2
    rom[442] = 54'h200000b9000039;  // A  y^[1] = 1/256 * y[1]
    rom[443] = 54'h1023bb10d10003;  // S  y[3] = expand Z from digest, 0x3
    rom[444] = 54'h20020200679039;  // A  y^[1] = NTT(y^[1])
    rom[445] = 54'h1023bc10d10004;  // S  y[4] = expand Z from digest, 0x4
    rom[446] = 54'h200000ba00003a;  // A  y^[2] = 1/256 * y[2]
    rom[447] = 54'h200202006ba03a;  // A  y^[2] = NTT(y^[2])
    rom[448] = 54'h1023bd10d10005;  // S  y[5] = expand Z from digest, 0x5
    rom[449] = 54'h200000bb00003b;  // A  y^[3] = 1/256 * y[3]
    rom[450] = 54'h1023be10d10006;  // S  y[6] = expand Z from digest, 0x6
    rom[451] = 54'h200202006fb03b;  // A  y^[3] = NTT(y^[3])
    rom[452] = 54'h101c0015000770;  // S  sig.h = 0
    rom[453] = 54'h100200102c0000;  // S  hash mu
    rom[454] = 54'h200000bc00003c;  // A  y^[4] = 1/256 * y[4]
    rom[455] = 54'h2002020073c03c;  // A  y^[4] = NTT(y^[4])
    rom[456] = 54'h200000bd00003d;  // A  y^[5] = 1/256 * y[5]
    rom[457] = 54'h2002020077d03d;  // A  y^[5] = NTT(y^[5])
    rom[458] = 54'h200000be00003e;  // A  y^[6] = 1/256 * y[6]
    rom[459] = 54'h200202007be03e;  // A  y^[6] = NTT(y^[6])
    rom[460] = 54'h20018000610010;  // A  w[0] = A[0][0] * y^[0] + ...
    rom[461] = 54'h20028200410010;  // A  w[0] = INVERSE_NTT(w[0])
    rom[462] = 54'h2000b840420e00;  // A  w1[0] = PACK_W1(w[0])
    rom[463] = 54'h20018007611011;  // A  w[1] = A[1][0] * y^[0] + ...
    rom[464] = 54'h10000020e00000;  // S  and hash w1[0]
    rom[465] = 54'h20028200451011;  // A  w[1] = INVERSE_NTT(w[1])
    rom[466] = 54'h2000b840460e20;  // A  w1[1] = PACK_W1(w[1])
    rom[467] = 54'h2001800e612012;  // A  w[2] = A[2][0] * y^[0] + ...
    rom[468] = 54'h10000020e20000;  // S  and hash w1[1]
    rom[469] = 54'h20028200492012;  // A  w[2] = INVERSE_NTT(w[2])
    rom[470] = 54'h2000b8404a0e40;  // A  w1[2] = PACK_W1(w[2])
    rom[471] = 54'h20018015613013;  // A  w[3] = A[3][0] * y^[0] + ...
    rom[472] = 54'h10000020e40000;  // S  and hash w1[2]
    rom[473] = 54'h200282004d3013;  // A  w[3] = INVERSE_NTT(w[3])
    rom[474] = 54'h2000b8404e0e60;  // A  w1[3] = PACK_W1(w[3])
    rom[475] = 54'h2001801c614014;  // A  w[4] = A[4][0] * y^[0] + ...
    rom[476] = 54'h10000020e60000;  // S  and hash w1[3]
    rom[477] = 54'h20028200514014;  // A  w[4] = INVERSE_NTT(w[4])
    rom[478] = 54'h2000b840520e80;  // A  w1[4] = PACK_W1(w[4])
    rom[479] = 54'h20018023615015;  // A  w[5] = A[5][0] * y^[0] + ...
    rom[480] = 54'h10000020e80000;  // S  and hash w1[4]
    rom[481] = 54'h20028200555015;  // A  w[5] = INVERSE_NTT(w[5])
    rom[482] = 54'h2000b840560ea0;  // A  w1[5] = PACK_W1(w[5])
    rom[483] = 54'h2001802a616016;  // A  w[6] = A[6][0] * y^[0] + ...
    rom[484] = 54'h10000020ea0000;  // S  and hash w1[5]
    rom[485] = 54'h20028200596016;  // A  w[6] = INVERSE_NTT(w[6])
    rom[486] = 54'h2000b8405a0ec0;  // A  w1[6] = PACK_W1(w[6])
    rom[487] = 54'h20018031617017;  // A  w[7] = A[7][0] * y^[0] + ...
    rom[488] = 54'h10000020ec0000;  // S  and hash w1[6]
    rom[489] = 54'h200282005d7017;  // A  w[7] = INVERSE_NTT(w[7])
    rom[490] = 54'h2000b8405e0ee0;  // A  w1[7] = PACK_W1(w[7])
    rom[491] = 54'h18000020ee0000;  // S! and hash w1[7]
    rom[492] = 54'h100c0010000300;  // S  sig.ctilde = squeeze
    rom[493] = 54'h1022bf10300000;  // S  c = expand BALL from sig.ctilde, 0x0
    rom[494] = 54'h280000bf00003f;  // A! c^ = 1/256 * c
    rom[495] = 54'h200202007ff03f;  // A  c^ = NTT(c^)
    rom[496] = 54'h08000000000173;  // C  jump to respond
    // verify:
    rom[497] = 54'h15820008000000;  // S  hash pk.rho unless EXTERNAL_MU
    rom[498] = 54'h15800050008000;  // S  and hash pk.t1[0] unless EXTERNAL_MU
    rom[499] = 54'h15800050058000;  // S  and hash pk.t1[1] unless EXTERNAL_MU
    rom[500] = 54'h158000500a8000;  // S  and hash pk.t1[2] unless EXTERNAL_MU
    rom[501] = 54'h158000500f8000;  // S  and hash pk.t1[3] unless EXTERNAL_MU
    rom[502] = 54'h15800050148000;  // S  and hash pk.t1[4] unless EXTERNAL_MU
    rom[503] = 54'h15800050198000;  // S  and hash pk.t1[5] unless EXTERNAL_MU
    rom[504] = 54'h158000501e8000;  // S  and hash pk.t1[6] unless EXTERNAL_MU
    rom[505] = 54'h15800050238000;  // S  and hash pk.t1[7] unless EXTERNAL_MU
    rom[506] = 54'h158c0010000d10;  // S  digest = squeeze unless EXTERNAL_MU
    rom[507] = 54'h15820010d10000;  // S  hash digest unless EXTERNAL_MU
    rom[508] = 54'h15880000000000;  // S  and hash M' unless EXTERNAL_MU
    rom[509] = 54'h158c00100002c0;  // S  mu = squeeze unless EXTERNAL_MU
    rom[510] = 54'h08c00000000004;  // C  jump to bad_message if BAD_MESSAGE
    rom[511] = 54'h1025b800310000;  // S  z[0] = unpack sig.z[0]
    rom[512] = 54'h28001078000000;  // A! CHECK_Z(z[0])
    rom[513] = 54'h1025b9003b0000;  // S  z[1] = unpack sig.z[1]
    rom[514] = 54'h200000b8000020;  // A  z^[0] = 1/256 * z[0]
    rom[515] = 54'h1025ba00450000;  // S  z[2] = unpack sig.z[2]
    rom[516] = 54'h20020200020020;  // A  z^[0] = NTT(z^[0])
    rom[517] = 54'h1025bb004f0000;  // S  z[3] = unpack sig.z[3]
    rom[518] = 54'h1025bc00590000;  // S  z[4] = unpack sig.z[4]
    rom[519] = 54'h20001079000000;  // A  CHECK_Z(z[1])
    rom[520] = 54'h200000b9000021;  // A  z^[1] = 1/256 * z[1]
    rom[521] = 54'h1025bd00630000;  // S  z[5] = unpack sig.z[5]
    rom[522] = 54'h20020200061021;  // A  z^[1] = NTT(z^[1])
    rom[523] = 54'h1025be006d0000;  // S  z[6] = unpack sig.z[6]
    rom[524] = 54'h1022bf10300000;  // S  c = expand BALL from sig.ctilde, 0x0
    rom[525] = 54'h2000107a000000;  // A  CHECK_Z(z[2])
    rom[526] = 54'h200000ba000022;  // A  z^[2] = 1/256 * z[2]
    rom[527] = 54'h200202000a2022;  // A  z^[2] = NTT(z^[2])
    rom[528] = 54'h10257800008000;  // S  t1[0] = unpack pk.t1[0]
    rom[529] = 54'h10220008000000;  // S  A[0][0] = expand UNIFORM from pk.rho, 0x0
    rom[530] = 54'h2000107b000000;  // A  CHECK_Z(z[3])
    rom[531] = 54'h200000bb000023;  // A  z^[3] = 1/256 * z[3]
    rom[532] = 54'h10220108000001;  // S  A[0][1] = expand UNIFORM from pk.rho, 0x1
    rom[533] = 54'h200202000e3023;  // A  z^[3] = NTT(z^[3])
    rom[534] = 54'h10220208000002;  // S  A[0][2] = expand UNIFORM from pk.rho, 0x2
    rom[535] = 54'h2000107c000000;  // A  CHECK_Z(z[4])
    rom[536] = 54'h200000bc000024;  // A  z^[4] = 1/256 * z[4]
    rom[537] = 54'h10220308000003;  // S  A[0][3] = expand UNIFORM from pk.rho, 0x3
    rom[538] = 54'h20020200124024;  // A  z^[4] = NTT(z^[4])
    rom[539] = 54'h10220408000004;  // S  A[0][4] = expand UNIFORM from pk.rho, 0x4
    rom[540] = 54'h2000107d000000;  // A  CHECK_Z(z[5])
    rom[541] = 54'h200000bd000025;  // A  z^[5] = 1/256 * z[5]
    rom[542] = 54'h10220508000005;  // S  A[0][5] = expand UNIFORM from pk.rho, 0x5
    rom[543] = 54'h20020200165025;  // A  z^[5] = NTT(z^[5])
    rom[544] = 54'h10220608000006;  // S  A[0][6] = expand UNIFORM from pk.rho, 0x6
    rom[545] = 54'h2000107e000000;  // A  CHECK_Z(z[6])
    rom[546] = 54'h200000be000026;  // A  z^[6] = 1/256 * z[6]
    rom[547] = 54'h10283900000000;  // S  h[0] = unpack sig.h
    rom[548] = 54'h200202001a6026;  // A  z^[6] = NTT(z^[6])
    rom[549] = 54'h10257a00058000;  // S  t1[1] = unpack pk.t1[1]
    rom[550] = 54'h10220708000100;  // S  A[1][0] = expand UNIFORM from pk.rho, 0x100
    rom[551] = 54'h2000013f00003f;  // A  c^ = -2^13/256 * c
    rom[552] = 54'h200202007ff03f;  // A  c^ = NTT(c^)
    rom[553] = 54'h10220808000101;  // S  A[1][1] = expand UNIFORM from pk.rho, 0x101
    rom[554] = 54'h20000078000010;  // A  w[0] = t1[0]
    rom[555] = 54'h10220908000102;  // S  A[1][2] = expand UNIFORM from pk.rho, 0x102
    rom[556] = 54'h20020200410010;  // A  w[0] = NTT(w[0])
    rom[557] = 54'h10220a08000103;  // S  A[1][3] = expand UNIFORM from pk.rho, 0x103
    rom[558] = 54'h200100007d0010;  // A  w[0] = w[0] * c^
    rom[559] = 54'h20018200010010;  // A  w[0] += A[0][0] * z^[0] + ...
    rom[560] = 54'h10220b08000104;  // S  A[1][4] = expand UNIFORM from pk.rho, 0x104
    rom[561] = 54'h10220c08000105;  // S  A[1][5] = expand UNIFORM from pk.rho, 0x105
    rom[562] = 54'h10220d08000106;  // S  A[1][6] = expand UNIFORM from pk.rho, 0x106
    rom[563] = 54'h20028200410010;  // A  w[0] = INVERSE_NTT(w[0])
    rom[564] = 54'h10283b00000001;  // S  h[1] = unpack sig.h
    rom[565] = 54'h20004239010e00;  // A  w1[0] = USE_HINT(0 * h[0] + w[0])
    rom[566] = 54'h10257c000a8000;  // S  t1[2] = unpack pk.t1[2]
    rom[567] = 54'h2000007a000011;  // A  w[1] = t1[1]
    rom[568] = 54'h20020200451011;  // A  w[1] = NTT(w[1])
    rom[569] = 54'h10220e08000200;  // S  A[2][0] = expand UNIFORM from pk.rho, 0x200
    rom[570] = 54'h10220f08000201;  // S  A[2][1] = expand UNIFORM from pk.rho, 0x201
    rom[571] = 54'h200100007d1011;  // A  w[1] = w[1] * c^
    rom[572] = 54'h20018207011011;  // A  w[1] += A[1][0] * z^[0] + ...
    rom[573] = 54'h10221008000202;  // S  A[2][2] = expand UNIFORM from pk.rho, 0x202
    rom[574] = 54'h10221108000203;  // S  A[2][3] = expand UNIFORM from pk.rho, 0x203
    rom[575] = 54'h20028200451011;  // A  w[1] = INVERSE_NTT(w[1])
    rom[576] = 54'h10221208000204;  // S  A[2][4] = expand UNIFORM from pk.rho, 0x204
    rom[577] = 54'h10221308000205;  // S  A[2][5] = expand UNIFORM from pk.rho, 0x205
    rom[578] = 54'h2000423b011e20;  // A  w1[1] = USE_HINT(0 * h[1] + w[1])
    rom[579] = 54'h2000007c000012;  // A  w[2] = t1[2]
    rom[580] = 54'h10221408000206;  // S  A[2][6] = expand UNIFORM from pk.rho, 0x206
    rom[581] = 54'h20020200492012;  // A  w[2] = NTT(w[2])
    rom[582] = 54'h10283d00000002;  // S  h[2] = unpack sig.h
    rom[583] = 54'h200100007d2012;  // A  w[2] = w[2] * c^
    rom[584] = 54'h10257e000f8000;  // S  t1[3] = unpack pk.t1[3]
    rom[585] = 54'h2001820e012012;  // A  w[2] += A[2][0] * z^[0] + ...
    rom[586] = 54'h10221508000300;  // S  A[3][0] = expand UNIFORM from pk.rho, 0x300
    rom[587] = 54'h10221608000301;  // S  A[3][1] = expand UNIFORM from pk.rho, 0x301
    rom[588] = 54'h20028200492012;  // A  w[2] = INVERSE_NTT(w[2])
    rom[589] = 54'h10221708000302;  // S  A[3][2] = expand UNIFORM from pk.rho, 0x302
    rom[590] = 54'h2000423d012e40;  // A  w1[2] = USE_HINT(0 * h[2] + w[2])
    rom[591] = 54'h10221808000303;  // S  A[3][3] = expand UNIFORM from pk.rho, 0x303
    rom[592] = 54'h2000007e000013;  // A  w[3] = t1[3]
    rom[593] = 54'h200202004d3013;  // A  w[3] = NTT(w[3])
    rom[594] = 54'h10221908000304;  // S  A[3][4] = expand UNIFORM from pk.rho, 0x304
    rom[595] = 54'h10221a08000305;  // S  A[3][5] = expand UNIFORM from pk.rho, 0x305
    rom[596] = 54'h200100007d3013;  // A  w[3] = w[3] * c^
    rom[597] = 54'h10221b08000306;  // S  A[3][6] = expand UNIFORM from pk.rho, 0x306
    rom[598] = 54'h28018215013013;  // A! w[3] += A[3][0] * z^[0] + ...
    rom[599] = 54'h10283f00000003;  // S  h[3] = unpack sig.h
    rom[600] = 54'h10257800148000;  // S  t1[4] = unpack pk.t1[4]
    rom[601] = 54'h10221c08000400;  // S  A[4][0] = expand UNIFORM from pk.rho, 0x400
    rom[602] = 54'h200282004d3013;  // A  w[3] = INVERSE_NTT(w[3])
    rom[603] = 54'h10221d08000401;  // S  A[4][1] = expand UNIFORM from pk.rho, 0x401
    rom[604] = 54'h10221e08000402;  // S  A[4][2] = expand UNIFORM from pk.rho, 0x402
    rom[605] = 54'h2000423f013e60;  // A  w1[3] = USE_HINT(0 * h[3] + w[3])
    rom[606] = 54'h20000078000014;  // A  w[4] = t1[4]
    rom[607] = 54'h20020200514014;  // A  w[4] = NTT(w[4])
    rom[608] = 54'h10221f08000403;  // S  A[4][3] = expand UNIFORM from pk.rho, 0x403
    rom[609] = 54'h10222008000404;  // S  A[4][4] = expand UNIFORM from pk.rho, 0x404
    rom[610] = 54'h200100007d4014;  // A  w[4] = w[4] * c^
    rom[611] = 54'h10222108000405;  // S  A[4][5] = expand UNIFORM from pk.rho, 0x405
    rom[612] = 54'h10222208000406;  // S  A[4][6] = expand UNIFORM from pk.rho, 0x406
    rom[613] = 54'h2801821c014014;  // A! w[4] += A[4][0] * z^[0] + ...
    rom[614] = 54'h10283900000004;  // S  h[4] = unpack sig.h
    rom[615] = 54'h10257a00198000;  // S  t1[5] = unpack pk.t1[5]
    rom[616] = 54'h10222308000500;  // S  A[5][0] = expand UNIFORM from pk.rho, 0x500
    rom[617] = 54'h20028200514014;  // A  w[4] = INVERSE_NTT(w[4])
    rom[618] = 54'h10222408000501;  // S  A[5][1] = expand UNIFORM from pk.rho, 0x501
    rom[619] = 54'h10222508000502;  // S  A[5][2] = expand UNIFORM from pk.rho, 0x502
    rom[620] = 54'h20004239014e80;  // A  w1[4] = USE_HINT(0 * h[4] + w[4])
    rom[621] = 54'h2000007a000015;  // A  w[5] = t1[5]
    rom[622] = 54'h20020200555015;  // A  w[5] = NTT(w[5])
    rom[623] = 54'h10222608000503;  // S  A[5][3] = expand UNIFORM from pk.rho, 0x503
    rom[624] = 54'h10222708000504;  // S  A[5][4] = expand UNIFORM from pk.rho, 0x504
    rom[625] = 54'h200100007d5015;  // A  w[5] = w[5] * c^
    rom[626] = 54'h10222808000505;  // S  A[5][5] = expand UNIFORM from pk.rho, 0x505
    rom[627] = 54'h10222908000506;  // S  A[5][6] = expand UNIFORM from pk.rho, 0x506
    rom[628] = 54'h28018223015015;  // A! w[5] += A[5][0] * z^[0] + ...
    rom[629] = 54'h10283b00000005;  // S  h[5] = unpack sig.h
    rom[630] = 54'h10257c001e8000;  // S  t1[6] = unpack pk.t1[6]
    rom[631] = 54'h10222a08000600;  // S  A[6][0] = expand UNIFORM from pk.rho, 0x600
    rom[632] = 54'h20028200555015;  // A  w[5] = INVERSE_NTT(w[5])
    rom[633] = 54'h10222b08000601;  // S  A[6][1] = expand UNIFORM from pk.rho, 0x601
    rom[634] = 54'h10222c08000602;  // S  A[6][2] = expand UNIFORM from pk.rho, 0x602
    rom[635] = 54'h2000423b015ea0;  // A  w1[5] = USE_HINT(0 * h[5] + w[5])
    rom[636] = 54'h2000007c000016;  // A  w[6] = t1[6]
    rom[637] = 54'h20020200596016;  // A  w[6] = NTT(w[6])
    rom[638] = 54'h10222d08000603;  // S  A[6][3] = expand UNIFORM from pk.rho, 0x603
    rom[639] = 54'h10222e08000604;  // S  A[6][4] = expand UNIFORM from pk.rho, 0x604
    rom[640] = 54'h200100007d6016;  // A  w[6] = w[6] * c^
    rom[641] = 54'h10222f08000605;  // S  A[6][5] = expand UNIFORM from pk.rho, 0x605
    rom[642] = 54'h10223008000606;  // S  A[6][6] = expand UNIFORM from pk.rho, 0x606
    rom[643] = 54'h2801822a016016;  // A! w[6] += A[6][0] * z^[0] + ...
    rom[644] = 54'h10283d00000006;  // S  h[6] = unpack sig.h
    rom[645] = 54'h10257e00238000;  // S  t1[7] = unpack pk.t1[7]
    rom[646] = 54'h10223108000700;  // S  A[7][0] = expand UNIFORM from pk.rho, 0x700
    rom[647] = 54'h20028200596016;  // A  w[6] = INVERSE_NTT(w[6])
    rom[648] = 54'h10223208000701;  // S  A[7][1] = expand UNIFORM from pk.rho, 0x701
    rom[649] = 54'h10223308000702;  // S  A[7][2] = expand UNIFORM from pk.rho, 0x702
    rom[650] = 54'h2000423d016ec0;  // A  w1[6] = USE_HINT(0 * h[6] + w[6])
    rom[651] = 54'h2000007e000017;  // A  w[7] = t1[7]
    rom[652] = 54'h200202005d7017;  // A  w[7] = NTT(w[7])
    rom[653] = 54'h10223408000703;  // S  A[7][3] = expand UNIFORM from pk.rho, 0x703
    rom[654] = 54'h10223508000704;  // S  A[7][4] = expand UNIFORM from pk.rho, 0x704
    rom[655] = 54'h200100007d7017;  // A  w[7] = w[7] * c^
    rom[656] = 54'h10223608000705;  // S  A[7][5] = expand UNIFORM from pk.rho, 0x705
    rom[657] = 54'h10223708000706;  // S  A[7][6] = expand UNIFORM from pk.rho, 0x706
    rom[658] = 54'h28018231017017;  // A! w[7] += A[7][0] * z^[0] + ...
    rom[659] = 54'h10283f00000007;  // S  h[7] = unpack sig.h
    rom[660] = 54'h100200102c0000;  // S  hash mu
    rom[661] = 54'h10000020e00000;  // S  and hash w1[0]
    rom[662] = 54'h10000020e20000;  // S  and hash w1[1]
    rom[663] = 54'h10000020e40000;  // S  and hash w1[2]
    rom[664] = 54'h10000020e60000;  // S  and hash w1[3]
    rom[665] = 54'h10000020e80000;  // S  and hash w1[4]
    rom[666] = 54'h10000020ea0000;  // S  and hash w1[5]
    rom[667] = 54'h10000020ec0000;  // S  and hash w1[6]
    rom[668] = 54'h200282005d7017;  // A  w[7] = INVERSE_NTT(w[7])
    rom[669] = 54'h2000423f017ee0;  // A  w1[7] = USE_HINT(0 * h[7] + w[7])
    rom[670] = 54'h18000020ee0000;  // S! and hash w1[7]
    rom[671] = 54'h101000103002d0;  // S  ctilde = squeeze, compared with sig.ctilde
    rom[672] = 54'h084000000002a4;  // C  jump to malformed if REJECTED
    rom[673] = 54'h08800000000002;  // C  jump to done if MISMATCHED
    rom[674] = 54'h08000000000801;  // C  wipe SECRETS
    rom[675] = 54'h08000000000c02;  // C  end with VALID
    // malformed:
    rom[676] = 54'h101800103002d0;  // S  ctilde = ~sig.ctilde
    rom[677] = 54'h08000000000801;  // C  wipe SECRETS
    rom[678] = 54'h08000000000c03;  // C  end with MALFORMED
    // The rest is never reached, and jumps to zeroise.
    for (n = 679; n < 1024; n = n + 1) rom[n] = 54'h0;
  end
endmodule
