# Every macro and every modifier, with symbols that are left to the linker.

	lui a0, %hi(data + 8)
	addi a0, a0, %lo(data + 8)
	lw a0, %lo(data)(a0)
	sd a1, %lo(data)(a0)
	lui a0, %hi(0x12345800)
	addi a0, a0, %lo(0x12345800)
	sw a0, %lo(0x12345678)(a1)
.Lupper:
	auipc a0, %pcrel_hi(data)
	fld fa0, %pcrel_lo(.Lupper)(a0)
	fsw fa0, %pcrel_lo(.Lupper)(a0)
	auipc a0, %got_pcrel_hi(data)
	auipc a0, %tls_ie_pcrel_hi(counter)
	auipc a0, %tls_gd_pcrel_hi(counter)
	lui a0, %tprel_hi(counter)
	add a0, a0, tp, %tprel_add(counter)
	addiw a1, a0, %tprel_lo(counter)
	sb a1, %tprel_lo(counter)(a0)

	lla a0, data - 4
	lga a0, data
	la a0, data
	.option push
	.option pic
	la a0, data
	.option pop
	la a0, data
	la.tls.ie a0, counter
	la.tls.gd a0, counter

	lb a0, data
	lbu a0, data
	lh a0, data
	lhu a0, data
	lw a0, data + 4
	lwu a0, data
	ld a0, data
	flw fa0, data, t0
	fld fa0, data, t0
	sb a0, data, t0
	sh a0, data, t0
	sw a0, data, t0
	sd a0, data, a1
	fsw fa0, data, t0
	fsd fa0, data, t0

	call function
	call function@plt
	call t0, function
	tail function
	jump function, t2
	jal function
	j function

	.option norvc
	addi a0, a0, 1
	.option rvc
	addi a0, a0, 1
	.option arch, +zbb
	sext.b a0, a0
